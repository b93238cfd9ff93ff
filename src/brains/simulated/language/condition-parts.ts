import type { ColumnProfile } from '../../../core/tool-data';
import { type Condition, type Literal, type Test, wholeColumn } from '../query/query';
import type { Rule } from './rules';
import { maybe, meanings, sequence, token, words } from './rules';

/** True when it negates. */
export const verb: Rule<boolean> = meanings([
  [false, 'is|are|was|were|=|==|:|equals|equal to|is equal to|is exactly|is in|is one of|being'],
  [
    true,
    'is not|are not|was not|were not|isnt|arent|wasnt|!=|<>|≠|not|not in|is not in|does not equal|not equal to|is not equal to|other than',
  ],
]);

export const listSeparator: Rule<unknown> = sequence(
  words('and|or|nor|,|, and|, or|&|vs|vs .|versus'),
  maybe('in|on|for|from|the'),
);

export function on(source: ColumnProfile, test: Test, negated: boolean | null = false): Condition {
  return { field: wholeColumn(source.name), test, negated: negated === true };
}

export function among(
  source: ColumnProfile,
  values: Literal[],
  negated: boolean | null = false,
): Condition {
  return on(source, { kind: 'values', values: [...new Set(values)] }, negated);
}

export const anyWord: Rule<string> = token(({ kind, text }) =>
  kind === 'symbol' ? undefined : text,
);
