import type { ColumnProfile } from '../../../core/tool-data';
import { isCode, isNumeric, isQuantity, spacedName } from '../query/columns';
import { type Condition, type Filter, type Literal, type Test, wholeColumn } from '../query/query';
import { amount, boundTest, comparison, equalsTest, rangeTest, unitOf } from './amounts';
import { timeCondition } from './periods';
import {
  after,
  amid,
  before,
  bind,
  costing,
  either,
  list,
  map,
  maybe,
  meanings,
  only,
  optional,
  type Rule,
  sequence,
  token,
  words,
} from './rules';
import {
  bareValue,
  column,
  columnsWhere,
  quotedText,
  rowsNoun,
  statedColumn,
  value,
} from './terms';
import { type ColumnValue, isGrammar } from './vocabulary';

/** True when it negates. */
const verb = meanings([
  [false, 'is|are|was|were|=|==|:|equals|equal to|is equal to|is exactly|is in|is one of|being'],
  [
    true,
    'is not|are not|was not|were not|isnt|arent|wasnt|!=|<>|≠|not|not in|is not in|does not equal|not equal to|is not equal to|other than',
  ],
]);

const listSeparator = sequence(
  words('and|or|nor|,|, and|, or|&|vs|vs .|versus'),
  maybe('in|on|for|from|the'),
);
const EMPTY = 'empty|missing|blank|null';

const textColumn = only(column, ({ type }) => type === 'text');
const numericColumn = only(statedColumn, isNumeric);

function on(source: ColumnProfile, test: Test, negated: boolean | null = false): Condition {
  return { field: wholeColumn(source.name), test, negated: negated === true };
}

function among(
  source: ColumnProfile,
  values: Literal[],
  negated: boolean | null = false,
): Condition {
  return on(source, { kind: 'values', values: [...new Set(values)] }, negated);
}

function valuesIn(source: ColumnProfile, rule: Rule<ColumnValue>): Rule<string> {
  return map(rule, (found) => (found.column === source ? found.text : undefined));
}

const anyWord = token(({ kind, text }) => (kind === 'symbol' ? undefined : text));

const namedValues = bind(textColumn, (source) =>
  either(
    map(
      sequence(verb, list(either(valuesIn(source, value), costing(3, quotedText)), listSeparator)),
      ([negated, values]) => among(source, values, negated),
    ),
    map(
      after(maybe('of|in|named|called'), list(valuesIn(source, value), listSeparator)),
      (values) => among(source, values),
    ),
  ),
);

/** "where status is lost" is a clear condition even if no row has that value. */
const absentValue = costing(
  20,
  map(
    sequence(
      words('where|whose'),
      maybe('the'),
      textColumn,
      words('is|=|equals'),
      only(anyWord, (word) => !isGrammar(word.toLowerCase())),
    ),
    ([, , source, , text]) => among(source, [text]),
  ),
);

/** "Adelie or Gentoo", "the West region". */
export const bareValues: Rule<Condition> = bind(bareValue, (first) =>
  map(
    sequence(
      optional(after(listSeparator, list(valuesIn(first.column, bareValue), listSeparator))),
      optional(
        costing(
          -0.5,
          only(column, (named) => named === first.column),
        ),
      ),
    ),
    ([others]) => among(first.column, [first.text, ...(others ?? [])]),
  ),
);

const position = meanings([
  [
    'contains',
    'contains|contain|containing|includes|include|including|mentions|mention|mentioning|like',
  ],
  ['starts with', 'starts with|start with|starting with|begins with|begin with|beginning with'],
  ['ends with', 'ends with|end with|ending with|ends in|ending in'],
]);

const textCondition = either(
  map(
    sequence(
      textColumn,
      maybe('that|which'),
      maybe('not|does not|do not|doesnt|dont'),
      position,
      maybe('the word'),
      anyWord,
    ),
    ([source, , not, where, , text]) =>
      on(source, { kind: 'text', position: where, text }, not !== null),
  ),
  map(
    sequence(words('with'), anyWord, words('in the|in their|in its'), textColumn),
    ([, text, , source]) => on(source, { kind: 'text', position: 'contains', text }),
  ),
);

/** What may follow the name of a numeric column. Gives one condition, or two: "over 5 and under 9". */
export function numericTail(source: ColumnProfile): Rule<Condition[]> {
  const link = optional(
    either(
      verb,
      map(words('of'), () => false),
    ),
  );
  const range = rangeTest(source);
  return either(
    map(sequence(link, range), ([negated, test]) => [on(source, test, negated)]),
    map(sequence(maybe('is|of'), range, words('and|but'), range), ([, low, , high]) => [
      on(source, low),
      on(source, high),
    ]),
    map(sequence(link, equalsTest(source)), ([negated, test]) =>
      negated !== null || isCode(source) ? [on(source, test, negated)] : undefined,
    ),
    map(
      sequence(link, comparison, maybe('the|their'), numericColumn),
      ([negated, sign, , other]) => [
        on(source, { kind: 'compare columns', comparison: sign, other: other.name }, negated),
      ],
    ),
  );
}

const quantities = costing(2, columnsWhere(isQuantity));

const AGE = meanings([
  ['>', 'older than'],
  ['<', 'younger than'],
]);

const numberFirst = either<Condition>(
  map(sequence(boundTest(amount), maybe('in|of'), numericColumn), ([test, , source]) =>
    on(source, test),
  ),
  map(
    sequence(
      meanings([
        ['<', 'negative'],
        ['>', 'positive'],
      ]),
      numericColumn,
    ),
    ([sign, source]) => on(source, { kind: 'compare', comparison: sign, value: 0 }),
  ),
  map(sequence(words('zero|0'), numericColumn), ([, source]) => among(source, [0])),
  // "over 5000 g": the unit names the column.
  bind(quantities, (source) =>
    costing(
      2,
      map(boundTest(before(amount, unitOf(source))), (test) => on(source, test)),
    ),
  ),
  map(sequence(AGE, amount, quantities), ([sign, limit, source]) =>
    spacedName(source.name) === 'age'
      ? on(source, { kind: 'compare', comparison: sign, value: limit })
      : undefined,
  ),
);

const emptyCondition = either(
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

const lacking: Rule<Filter> = map(
  after(sequence(words('no|without'), maybe('a|an|any')), statedColumn),
  (source) => {
    const nothings = nothingsOf(source);
    const empty = on(source, { kind: 'empty' });
    if (nothings.length === 0) return [empty];
    return source.empty > 0 ? [among(source, nothings), empty] : [among(source, nothings)];
  },
);

/** "with a discount": the opposite of lacking it. Where no row lacks it, it only names a column. */
const possessing: Rule<Filter[]> = map(
  after(sequence(words('with|has|have|had|having'), maybe('a|an|any|some')), statedColumn),
  (source) => {
    if (flagOf(source)) return undefined;
    const nothings = nothingsOf(source).filter((each) => each !== 0 || Number(source.min) <= 0);
    const filled = source.empty > 0 ? [[on(source, { kind: 'empty' }, true)]] : [];
    const found = nothings.length > 0 ? [[among(source, nothings, true)], ...filled] : filled;
    return found.length > 0 ? found : undefined;
  },
);

const positive = either<Condition>(
  namedValues,
  bareValues,
  textCondition,
  map(bind(numericColumn, numericTail), (found) => (found.length === 1 ? found[0] : undefined)),
  numberFirst,
  bind(only(column, isCode), (source) =>
    map(after(maybe('#|is'), equalsTest(source)), (test) => on(source, test)),
  ),
  emptyCondition,
  flagCondition,
  timeCondition,
);

const exclusion = either<unknown>(
  words(
    'excluding|exclude|except|except for|without|not including|not counting|other than|apart from|outside|outside of|ignoring|ignore|leave out|leaving out|filter out',
  ),
  sequence(
    amid((earlier) => /\b(all|every|everything|everyone)( \S+)?$/.test(earlier)),
    words('but'),
  ),
);

const negation = sequence(
  either(exclusion, words('not|non|non -|no|neither|isnt|arent|wasnt|werent')),
  maybe('in|on|from|for|at'),
  maybe('the|a|an'),
);

function negate(found: Condition): Condition {
  return { ...found, negated: !found.negated };
}

const excluded = costing(0.25, either(bareValues, timeCondition, flagCondition));

/** "excluding North and cancelled" leaves out both; "excluding cancelled North" only their overlap. */
const exclusions = after(
  sequence(exclusion, maybe('the')),
  either<Filter[]>(
    map(list(before(excluded, optional(rowsNoun)), listSeparator), (all) =>
      all.length > 1 ? all.map((each) => [negate(each)]) : undefined,
    ),
    costing(
      0.75,
      map(sequence(bareValues, bareValues), (both) => [both.map(negate)]),
    ),
  ),
);

const condition = either<Condition>(
  positive,
  absentValue,
  costing(
    0.5,
    map(
      sequence(negation, optional(sequence(rowsNoun, words('where|with|in|from'))), positive),
      ([, , found]) => negate(found),
    ),
  ),
);

export const filters: Rule<Filter[]> = either(
  map(
    after(
      maybe('either'),
      list(costing(0.25, condition), sequence(words('or'), maybe('in|on|with|where|the'))),
    ),
    (choices) =>
      // "not A or B" could negate one or both.
      choices.length > 1 &&
      choices[0]?.negated &&
      choices[0].test.kind === 'values' &&
      !choices[1]?.negated
        ? undefined
        : [choices],
  ),
  map(bind(numericColumn, numericTail), (found) =>
    found.length > 1 ? found.map((each) => [each]) : undefined,
  ),
  exclusions,
  map(lacking, (filter) => [filter]),
  costing(0.5, possessing),
);
