import type { ColumnProfile } from '../../../core/tool-data';
import { isQuantity, spacedName } from '../query/columns';
import type { Condition, Filter, Literal } from '../query/query';
import { among, anyWord, on, verb } from './condition-parts';
import {
  after,
  costing,
  either,
  map,
  maybe,
  meanings,
  optional,
  type Rule,
  sequence,
  words,
} from './rules';
import { column, columnsWhere, statedColumn } from './terms';

const EMPTY = 'empty|missing|blank|null';

export const emptyCondition: Rule<Condition> = either(
  map(sequence(column, optional(verb), words(EMPTY)), ([source, negated]) =>
    on(source, { kind: 'empty' }, negated),
  ),
  costing(
    0.5,
    map(after(sequence(words(EMPTY), maybe('a|an|the|their')), column), (source) =>
      on(source, { kind: 'empty' }),
    ),
  ),
);

/** The two values of a yes-or-no column, the yes first. */
function flagOf(source: ColumnProfile): [Literal, Literal] | undefined {
  if (source.type === 'boolean') return [true, false];
  if (source.type === 'integer' && source.min === 0 && source.max === 1) return [1, 0];
  const texts = source.values.map((entry) => String(entry.value));
  const yes = texts.find((text) => /^(yes|y)$/i.test(text));
  const no = texts.find((text) => /^(no|n)$/i.test(text));
  return yes && no && texts.every((text) => /^(yes|y|no|n)$/i.test(text)) ? [yes, no] : undefined;
}

/** "unpaid", "paid", "paid is false". */
export const flagCondition: Rule<Condition> = either(
  costing(
    1.5,
    map(
      sequence(
        anyWord,
        columnsWhere((source) => flagOf(source) !== undefined),
      ),
      ([word, source]) => {
        const flag = flagOf(source);
        return flag && word.toLowerCase() === `un${spacedName(source.name)}`
          ? among(source, [flag[1]])
          : undefined;
      },
    ),
  ),
  costing(
    1.5,
    map(column, (source) => {
      const flag = flagOf(source);
      return flag && among(source, [flag[0]]);
    }),
  ),
  costing(
    0.5,
    map(
      sequence(
        column,
        verb,
        meanings([
          [0, 'true|yes'],
          [1, 'false|no'],
        ]),
      ),
      ([source, negated, index]) => {
        const flag = flagOf(source);
        return flag && among(source, [flag[index]], negated);
      },
    ),
  ),
);

/** "no discount" may be a zero or a gap, and "no damage" may be written "None". */
function nothingsOf(source: ColumnProfile): Literal[] {
  if (source.type === 'boolean') return [false];
  if (isQuantity(source)) return [0];
  return source.values
    .map((entry) => String(entry.value))
    .filter((text) => /^(no|n|none)$/i.test(text));
}

export const lacking: Rule<Filter> = map(
  after(sequence(words('no|without'), maybe('a|an|any')), statedColumn),
  (source) => {
    const nothings = nothingsOf(source);
    const empty = on(source, { kind: 'empty' });
    if (nothings.length === 0) return [empty];
    return source.empty > 0 ? [among(source, nothings), empty] : [among(source, nothings)];
  },
);

/** "with a discount": the opposite of lacking it. Where no row lacks it, it only names a column. */
export const possessing: Rule<Filter[]> = map(
  after(sequence(words('with|has|have|had|having'), maybe('a|an|any|some')), statedColumn),
  (source) => {
    if (flagOf(source)) return undefined;
    const nothings = nothingsOf(source).filter((each) => each !== 0 || Number(source.min) <= 0);
    const filled = source.empty > 0 ? [[on(source, { kind: 'empty' }, true)]] : [];
    const found = nothings.length > 0 ? [[among(source, nothings, true)], ...filled] : filled;
    return found.length > 0 ? found : undefined;
  },
);
