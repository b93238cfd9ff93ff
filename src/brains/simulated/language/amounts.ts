// Tests on numbers: "over 5,000", "between 3 and 5 kg", "$10 or more".

import type { ColumnProfile } from '../../../core/tool-data';
import { isCode, isDate, isYear, spacedName } from '../query/columns';
import type { Comparison, Test } from '../query/query';
import {
  after,
  before,
  costing,
  either,
  list,
  map,
  maybe,
  meanings,
  optional,
  type Rule,
  sequence,
  token,
  words,
} from './rules';
import { number } from './terms';
import { tokenize } from './tokens';

const UNIT_NAMES: Record<string, string[]> = {
  grams: ['g'],
  kilograms: ['kg'],
  dollars: ['$', 'usd'],
  euros: ['€', 'eur'],
  percent: ['%', 'pct'],
  '%': ['percent', 'pct'],
  years: ['age'],
};

const scale = meanings([
  [1e3, 'k|thousand'],
  [1e6, 'million'],
  [1e9, 'billion|bn'],
]);

export const amount: Rule<number> = either(
  map(sequence(maybe('$|€|£'), number, optional(scale)), ([, value, factor]) =>
    factor ? Number((value * factor).toPrecision(15)) : value,
  ),
);

export const comparison: Rule<Comparison> = meanings<Comparison>([
  [
    '>',
    '>|over|above|more than|greater than|higher than|larger than|bigger than|longer than|heavier than|exceeds|exceeding|exceeded',
  ],
  ['>=', '>=|≥|at least|no less than|no fewer than|greater than or equal to|more than or equal to'],
  ['<', '<|under|below|less than|fewer than|lower than|smaller than|shorter than'],
  ['<=', '<=|≤|at most|no more than|up to|less than or equal to'],
]);

const trailing = meanings<Comparison>([
  ['>=', 'or more|or above|or higher|or greater|or over|and above|and up|+'],
  ['<=', 'or less|or fewer|or below|or lower|or under|and below'],
]);

/** Only the column's own unit is accepted: "5 kg" against grams would be silently wrong. */
export function unitOf(column: ColumnProfile): Rule<string> {
  const own = tokenize(spacedName(column.name)).map(({ key }) => key);
  return token(({ key }) => {
    const spellings = [key, ...(Object.hasOwn(UNIT_NAMES, key) ? (UNIT_NAMES[key] ?? []) : [])];
    return !/^(in|of|[()])$/.test(key) && spellings.some((unit) => own.includes(unit))
      ? key
      : undefined;
  });
}

/** In "sales between 2012 and 2014" the numbers are years, if the table has any. */
function amountOf(column: ColumnProfile): Rule<number> {
  const rule: Rule<number> = (at, scope) => {
    const hasTime = scope.vocabulary.table.columns.some((other) => isDate(other) || isYear(other));
    const isYearLike =
      hasTime && !isCode(column) && /^(19|20)\d\d$/.test(scope.tokens[at]?.key ?? '');
    return costing(isYearLike ? 4 : 0, amount)(at, scope);
  };
  return before(rule, optional(unitOf(column)));
}

export function boundTest(value: Rule<number>): Rule<Test & { kind: 'compare' }> {
  return either(
    map(sequence(comparison, value), ([sign, limit]) => ({
      kind: 'compare',
      comparison: sign,
      value: limit,
    })),
    map(sequence(value, trailing), ([limit, sign]) => ({
      kind: 'compare',
      comparison: sign,
      value: limit,
    })),
  );
}

export function rangeTest(column: ColumnProfile): Rule<Test> {
  const value = amountOf(column);
  const ends = either(
    sequence(after(words('between'), value), after(words('and|-|to'), value)),
    sequence(after(maybe('from'), value), after(words('to|-|–'), value)),
  );
  return either<Test>(
    boundTest(before(amount, optional(unitOf(column)))),
    map(before(ends, maybe('inclusive')), (pair) => ({
      kind: 'between',
      low: Math.min(...pair),
      high: Math.max(...pair),
    })),
    meanings<Test>([
      [{ kind: 'compare', comparison: '<', value: 0 }, 'negative'],
      [{ kind: 'compare', comparison: '>', value: 0 }, 'positive'],
    ]),
  );
}

export function equalsTest(column: ColumnProfile): Rule<Test> {
  return map(list(amountOf(column), words('or|and|, or')), (values) => ({
    kind: 'values',
    values,
  }));
}
