import { isCode } from '../query/columns';
import type { Condition, Filter } from '../query/query';
import { equalsTest } from './amounts';
import { listSeparator, on } from './condition-parts';
import { numberFirst, numericColumn, numericTail } from './number-conditions';
import { timeCondition } from './periods';
import { emptyCondition, flagCondition, lacking, possessing } from './presence-conditions';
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
  only,
  optional,
  type Rule,
  sequence,
  words,
} from './rules';
import { column, rowsNoun } from './terms';
import {
  absentValue,
  bareValues,
  namedValues,
  partOfValue,
  textCondition,
} from './text-conditions';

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
    'excluding|exclude|except|except for|without|not including|not counting|other than|apart from|outside|outside of|ignoring|ignore|leave out|leaving out|left out|filter out',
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
  partOfValue,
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
