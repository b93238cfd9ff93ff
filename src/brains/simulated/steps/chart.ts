import { nameOf } from '../../../core/paths';
import type { ChartData, ProfileData } from '../../../core/tool-data';
import { countOf } from '../../../core/wording';
import { call } from '../calls';
import { bold, bullets, cite, escapeText, linkToFile, paragraphs } from '../markdown';
import { columnOf } from '../query/columns';
import type { Drawing } from '../query/drawing';
import { formatShare } from '../query/figures';
import { presentResult } from '../query/finding';
import { toSql } from '../query/sql';
import type { Job } from '../replay';
import { measureCoverage, noteTotals } from '../tables/answer';
import { runSql } from '../tables/source';
import { noteMergedSpellings } from '../tables/spellings';
import { clip } from './step';

/** A longer series is easier to read from its chart. */
const MAX_SECTION_ROWS = 15;

interface Files {
  data: string;
  image: string;
}

/** Gives the image as Markdown, with whatever the chart had to leave out. */
export function* draw(
  { kind, x, y, series, title }: Omit<Drawing, 'query' | 'limit'>,
  { data, image }: Files,
): Job {
  const args = { table: data, kind, x, y, title: clip(title), save_as: image };
  const chart = yield* call<ChartData & { notes?: string[] }>(
    'make_chart',
    series ? { ...args, series } : args,
  );
  return paragraphs(`!${linkToFile(image, title)}`, bullets((chart.notes ?? []).map(escapeText)));
}

export function linkToFigures(path: string): string {
  return `Figures: ${linkToFile(path, nameOf(path))}`;
}

export function* chartQuery(
  { drawing, ...files }: { drawing: Drawing } & Files,
  table: ProfileData,
): Job {
  const { query, limit, kind, y } = drawing;
  const sql = toSql(query, table);
  const { totalRows } = yield* runSql(table, limit ? `${sql}\nLIMIT ${limit}` : sql, files.data);
  const isCut = totalRows === limit && (yield* runSql(table, sql)).totalRows > totalRows;
  const title = isCut ? `${drawing.title} (first ${limit})` : drawing.title;
  return paragraphs(
    `Drew a ${kind} chart of ${escapeText(y)}, from ${countOf(totalRows, 'value')}.`,
    yield* draw({ ...drawing, title }, files),
    linkToFigures(files.data),
  );
}

export function* writeSection(
  { drawing, ...files }: { drawing: Drawing } & Files,
  table: ProfileData,
): Job {
  const { query } = drawing;
  const result = yield* runSql(table, toSql(query, table), files.data);
  const [lead, figures] = presentResult({ query, table, result }).split('\n\n');
  const [[name, count] = [], [, next] = []] = result.rows;
  const [group] = query.groups;
  const isTally =
    query.measures[0]?.aggregate === 'count' &&
    group &&
    columnOf(table, group.column).type === 'text';
  const coverage = yield* measureCoverage(query, table);
  const commonest =
    isTally &&
    name !== null &&
    count !== next &&
    `The commonest ${escapeText(group.column)} is ${bold(String(name))}: ${bold(countOf(Number(count), 'row'))}, or ${formatShare(Number(count), coverage.matching)}.`;
  const gaps = [...coverage.empty].flatMap(([column, empty]) =>
    empty > 0 ? `Left out ${countOf(empty, 'empty value')} of ${cite(column)}.` : [],
  );
  return paragraphs(
    commonest || lead,
    yield* draw(drawing, files),
    result.totalRows <= MAX_SECTION_ROWS && figures,
    bullets([...gaps, ...noteTotals(query, table), ...(yield* noteMergedSpellings(query, table))]),
    linkToFigures(files.data),
  );
}
