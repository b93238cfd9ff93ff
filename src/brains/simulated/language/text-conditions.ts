import type { ColumnProfile } from '../../../core/tool-data';
import type { Condition } from '../query/query';
import { among, anyWord, listSeparator, on, verb } from './condition-parts';
import {
  after,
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
  words,
} from './rules';
import { bareValue, column, quotedText, value } from './terms';
import { type ColumnValue, isGrammar } from './vocabulary';

const textColumn = only(column, ({ type }) => type === 'text');

function valuesIn(source: ColumnProfile, rule: Rule<ColumnValue>): Rule<string> {
  return map(rule, (found) => (found.column === source ? found.text : undefined));
}

function valueList(source: ColumnProfile): Rule<string[]> {
  return list(either(valuesIn(source, bareValue), costing(3, quotedText)), listSeparator);
}

export const namedValues: Rule<Condition> = bind(textColumn, (source) =>
  either(
    map(sequence(verb, valueList(source)), ([negated, values]) => among(source, values, negated)),
    map(sequence(verb, valuesIn(source, value)), ([negated, text]) =>
      among(source, [text], negated),
    ),
    map(after(maybe('of|in|named|called'), valueList(source)), (values) => among(source, values)),
  ),
);

/** "where status is lost" is a clear condition even if no row has that value. */
export const absentValue: Rule<Condition> = costing(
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

export const textCondition: Rule<Condition> = either(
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
