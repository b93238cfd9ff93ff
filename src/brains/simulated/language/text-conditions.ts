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
  token,
  words,
} from './rules';
import { bareValue, column, columnsWhere, quotedText, value } from './terms';
import { tokenize, wordsOf } from './tokens';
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

/** More values than this are easier to read as "contains". */
const MAX_LISTED_VALUES = 4;

/** Dearer than any reading that has another use for the words. */
const PART_OF_VALUE_COST = 20;

const nameWord = token(({ kind, key, text }) =>
  kind === 'word' && key.length > 1 && !isGrammar(key) ? text : undefined,
);

/** "at Tesco" for "TESCO STORES 22" and "TESCO EXPRESS". Only whole words of a value count. */
export const partOfValue: Rule<Condition> = costing(
  PART_OF_VALUE_COST,
  map(
    sequence(
      words('at|for|from|to|with|on|in|excluding|except|without'),
      list(nameWord, maybe('&')),
      columnsWhere(({ type }) => type === 'text'),
    ),
    ([lead, typed, source]) => {
      const spaced = (text: string): string => ` ${wordsOf(tokenize(text)).join(' ')} `;
      const text = typed.join(' ');
      const wanted = spaced(text);
      const holders = source.values
        .map((entry) => String(entry.value))
        .filter((each) => spaced(each).includes(wanted));
      if (holders.length === 0) return undefined;
      const negated = /^(ex|without)/.test(lead);
      const isListed =
        source.values.length === source.distinct && holders.length <= MAX_LISTED_VALUES;
      const isVerbatim = holders.every((each) => each.toLowerCase().includes(text.toLowerCase()));
      if (isListed) return among(source, holders, negated);
      return isVerbatim
        ? on(source, { kind: 'text', position: 'contains', text }, negated)
        : undefined;
    },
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
