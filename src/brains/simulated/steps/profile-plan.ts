// Picks what is worth showing about a table that comes with no question.

import { nameOf } from '../../../core/paths';
import type { Step } from '../../../core/schemas/plan';
import type { ColumnProfile, ProfileData } from '../../../core/tool-data';
import { capitalize } from '../markdown';
import {
  isDate,
  isQuantity,
  isYear,
  spacedName,
  timelineOf,
  usualAggregate,
} from '../query/columns';
import { drawingsFor } from '../query/drawing';
import { type Aggregate, COUNT, type Field, type Query, wholeColumn } from '../query/query';
import { hasBothSigns, isLevel, isStatement, moneyColumnOf, oneWayColumnOf } from '../query/roles';
import { describeQuery, titleOf } from '../query/wording';
import { referenceOf } from '../tables/source';
import { slugOf, stepFor, writerFor } from './step';

/** A plan that a person can review at a glance. */
const MAX_CATEGORIES = 2;
/** Each breakdown of a main measure is a finding, so there is room for more. */
const MAX_BREAKDOWNS = 4;
/** Correlations grow with the square of the columns. */
const MAX_COMPARED_COLUMNS = 12;
const MAX_SUMMARIZED_COLUMNS = 40;
/** With more values than this, a column names things instead of sorting them into kinds. */
const MAX_CATEGORY_VALUES = 60;
/** Fewer rows give a correlation by chance. */
const MIN_RELATED_ROWS = 20;

const HEADLINE_NAME = /\b(total|revenue|sales|amount|profit|value|cost|price|salary)\b/;
const POSITION_NAME = /\b(lat|lon|lng|latitude|longitude)\b/;

export function planProfile(
  table: ProfileData,
  scope: Query,
  folder: string,
  report: string,
): Step[] {
  const source = referenceOf(table);
  const money = moneyColumnOf(table);
  const quantities = table.columns
    .filter((column) => isQuantity(column) && column.distinct > 0)
    .toSorted((left, right) => Number(right === money) - Number(left === money));
  const varying = quantities.filter(
    ({ name, distinct }) => distinct > 2 && !POSITION_NAME.test(spacedName(name)),
  );
  const steps = [
    stepFor(
      { id: 'overview', agent: 'Researcher', title: 'Check the columns' },
      'List each column with its range or values, and look for gaps and repeated rows.',
      { job: 'overview', source, scope },
      [],
    ),
    ...queriesFor(table, scope, varying).flatMap((query, index) =>
      sectionFor(query, table, folder, index),
    ),
  ];
  if (quantities.length > 0) {
    const data = `${folder}/numbers.csv`;
    const columns = quantities.slice(0, MAX_SUMMARIZED_COLUMNS).map(({ name }) => name);
    const heading = { id: 'numbers', agent: 'Analyst', title: 'Ranges and averages' };
    steps.push(
      stepFor(
        heading,
        'Find the range, median and average of each numeric column.',
        { job: 'numbers', source, scope, columns, data },
        [data],
      ),
    );
  }
  if (varying.length > 1 && table.rowCount >= MIN_RELATED_ROWS) {
    const columns = varying.slice(0, MAX_COMPARED_COLUMNS).map(({ name }) => name);
    const files = {
      data: `${folder}/correlations.csv`,
      points: `${folder}/relation.csv`,
      image: `${folder}/relation.svg`,
    };
    const heading = { id: 'relation', agent: 'Designer', title: 'Related columns' };
    steps.push(
      stepFor(
        heading,
        'Correlate the numeric columns, and plot the closest pair.',
        { job: 'relation', source, scope, columns, ...files },
        [files.data],
      ),
    );
  }
  return [...steps, writerFor(`Analysis of ${nameOf(table.path)}`, report, true, steps)];
}

function categoriesOf({ columns, rowCount }: ProfileData): ColumnProfile[] {
  return columns.filter(
    ({ type, distinct, empty }) =>
      (type === 'text' || type === 'boolean') &&
      distinct > 1 &&
      distinct <= MAX_CATEGORY_VALUES &&
      (distinct < rowCount - empty || rowCount <= MAX_CATEGORY_VALUES),
  );
}

function queriesFor(table: ProfileData, scope: Query, quantities: ColumnProfile[]): Query[] {
  const time = table.columns.find(
    (column) => (isDate(column) || isYear(column)) && column.distinct > 1,
  );
  const timeline = time ? [timelineOf(time)] : [];
  const spent = oneWayColumnOf(table, 'out');
  const money = spent ?? moneyColumnOf(table);
  if (!money) return surveyQueries(table, scope, quantities, timeline);
  // A salary would drown a statement's spending.
  const isSigned = !spent && isStatement(table) && hasBothSigns(money);
  const side = scope.side ?? (isSigned ? { column: money.name, sign: 'negative' as const } : null);
  const groups = categoriesOf(table)
    .slice(0, MAX_BREAKDOWNS)
    .map(({ name }) => wholeColumn(name));
  return [...groups, ...timeline].map((group) =>
    breakdown({ ...scope, side }, 'sum', money, group),
  );
}

/** With no main measure: how the rows are spread, how kinds differ, and one figure over time. */
function surveyQueries(
  table: ProfileData,
  scope: Query,
  quantities: ColumnProfile[],
  timeline: Field[],
): Query[] {
  const categories = categoriesOf(table).slice(0, MAX_CATEGORIES);
  const aggregateOf = ({ name }: ColumnProfile): Aggregate =>
    isLevel(table, name) ? 'average' : usualAggregate(name);
  const named = quantities.find(({ name }) => HEADLINE_NAME.test(spacedName(name)));
  // A total by kind mostly repeats how many rows each kind has.
  const measurement = named ?? quantities.find((column) => aggregateOf(column) !== 'sum');
  const compared = measurement ?? quantities[0];
  const followed = named ?? quantities[0];
  const tally = (group: Field): Query => ({ ...scope, measures: [COUNT], groups: [group] });
  return [
    ...categories
      .filter(({ distinct }) => distinct < table.rowCount)
      .map(({ name }) => tally(wholeColumn(name))),
    ...categories.slice(0, 1).flatMap(({ name }) => {
      if (!compared) return [];
      const aggregate = aggregateOf(compared) === 'sum' ? 'sum' : 'average';
      return breakdown(scope, aggregate, compared, wholeColumn(name));
    }),
    ...timeline.map((group) =>
      followed ? breakdown(scope, aggregateOf(followed), followed, group) : tally(group),
    ),
  ];
}

function breakdown(scope: Query, aggregate: Aggregate, { name }: ColumnProfile, by: Field): Query {
  return { ...scope, measures: [{ aggregate, field: wholeColumn(name) }], groups: [by] };
}

function sectionFor(query: Query, table: ProfileData, folder: string, index: number): Step[] {
  const title = titleOf(query);
  const name = `${index + 1}-${slugOf(title)}`;
  const [data, image] = [`${folder}/${name}.csv`, `${folder}/${name}.svg`];
  return drawingsFor(query, table, 'any').map((drawing) =>
    stepFor(
      { id: `section-${index + 1}`, agent: 'Analyst', title },
      `${capitalize(describeQuery(query, table))}. Save the figures and chart them.`,
      { job: 'section', source: referenceOf(table), drawing, data, image },
      [data, image],
    ),
  );
}
