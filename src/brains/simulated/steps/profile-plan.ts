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
import { ALL_ROWS, COUNT, type Measure, type Query, wholeColumn } from '../query/query';
import { describeQuery, titleOf } from '../query/wording';
import { referenceOf } from '../tables/source';
import { slugOf, stepFor, writerFor } from './step';

/** A plan that a person can review at a glance. */
const MAX_CATEGORIES = 2;
/** Correlations grow with the square of the columns. */
const MAX_COMPARED_COLUMNS = 12;
const MAX_SUMMARIZED_COLUMNS = 40;
/** With more values than this, a column names things instead of sorting them into kinds. */
const MAX_CATEGORY_VALUES = 60;
/** Fewer rows give a correlation by chance. */
const MIN_RELATED_ROWS = 20;

const HEADLINE_NAME = /\b(total|revenue|sales|amount|profit|value|cost|price|salary)\b/g;
const POSITION_NAME = /\b(lat|lon|lng|latitude|longitude)\b/;

export function planProfile(table: ProfileData, folder: string, report: string): Step[] {
  const source = referenceOf(table);
  const quantities = table.columns.filter((column) => isQuantity(column) && column.distinct > 0);
  const varying = quantities.filter(
    ({ name, distinct }) => distinct > 2 && !POSITION_NAME.test(spacedName(name)),
  );
  const steps = [
    stepFor(
      { id: 'overview', agent: 'Researcher', title: 'Check the columns' },
      'List each column with its range or values, and look for gaps and repeated rows.',
      { job: 'overview', source },
      [],
    ),
    ...queriesFor(table, varying).flatMap((query, index) =>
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
        { job: 'numbers', source, columns, data },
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
        { job: 'relation', source, columns, ...files },
        [files.data],
      ),
    );
  }
  return [...steps, writerFor(`Analysis of ${nameOf(table.path)}`, report, true, steps)];
}

function queriesFor(table: ProfileData, quantities: ColumnProfile[]): Query[] {
  const weight = ({ name }: ColumnProfile): number =>
    spacedName(name).match(HEADLINE_NAME)?.length ?? 0;
  const [headline] = quantities.toSorted((left, right) => weight(right) - weight(left));
  const measure: Measure | undefined = headline && {
    aggregate: usualAggregate(headline.name),
    field: wholeColumn(headline.name),
  };
  const categories = table.columns
    .filter(
      ({ type, distinct }) =>
        (type === 'text' || type === 'boolean') && distinct > 1 && distinct <= MAX_CATEGORY_VALUES,
    )
    .filter(
      ({ distinct, empty }) =>
        distinct < table.rowCount - empty || table.rowCount <= MAX_CATEGORY_VALUES,
    )
    .slice(0, MAX_CATEGORIES);
  const time = table.columns.find(
    (column) => (isDate(column) || isYear(column)) && column.distinct > 1,
  );
  const queries: Partial<Query>[] = [
    ...categories
      .filter(({ distinct }) => distinct < table.rowCount)
      .map(({ name }) => ({ measures: [COUNT], groups: [wholeColumn(name)] })),
    ...(measure && categories[0]
      ? [{ measures: [measure], groups: [wholeColumn(categories[0].name)] }]
      : []),
    ...(time ? [{ measures: [measure ?? COUNT], groups: [timelineOf(time)] }] : []),
  ];
  return queries.map((query) => ({ ...ALL_ROWS, ...query }));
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
