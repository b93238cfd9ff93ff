// The table tools read any usual way of writing a file. Recorded code knows only the way that it met,
// and would take 20,25 for 20.

import { quote } from '../../brains/simulated/markdown';
import type { ColumnProfile } from '../../core/tool-data';
import { readDelimited } from '../../formats/table/delimited';
import type { Grid } from '../../formats/table/grid';
import { decodeText } from '../../formats/text';
import { orNull } from './tables';

/** Thousands of rows, which show how a file is written. */
const SAMPLE_BYTES = 500_000;

const SEPARATORS: Record<string, string> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'bars',
};

/** Each fault completes "In april.csv, …". */
export function compareNotation(
  was: Uint8Array,
  now: Uint8Array,
  columns: ColumnProfile[],
): string[] {
  const [before, after] = [was, now].map(sampleOf);
  if (!before || !after) return [];
  const [old, fresh] = [before, after].map(({ delimiter }) => SEPARATORS[delimiter ?? '']);
  if (old && fresh && old !== fresh) return [`values are separated by ${fresh} instead of ${old}`];
  return columns.flatMap(({ name, type }) => {
    if (type === 'text') return [];
    const known = formsOf(before, name);
    const [example] = known.values();
    // Whole numbers may gain a decimal point, and any number may lose its decimals.
    const isKnown = (form: string): boolean =>
      [...known.keys()].some((each) => each.endsWith(form)) ||
      (form === '0.0' && known.size === 1 && known.has('0'));
    const [, odd] = [...formsOf(after, name)].find(([form]) => !isKnown(form)) ?? [];
    return example && odd ? `${quote(name)} is written like ${odd} instead of ${example}` : [];
  });
}

function sampleOf(bytes: Uint8Array): Grid | null {
  const text = decodeText(bytes.subarray(0, SAMPLE_BYTES));
  try {
    return readDelimited(
      bytes.length > SAMPLE_BYTES ? text.slice(0, text.lastIndexOf('\n')) : text,
    );
  } catch (error) {
    return orNull(error);
  }
}

/** Each way in which a column's values are written, such as `0.0,0`, with an example. */
function formsOf({ rows }: Grid, name: string): Map<string, string> {
  const header = rows.findIndex(({ cells }) => cells.includes(name));
  const place = rows[header]?.cells.indexOf(name) ?? -1;
  return new Map(
    rows
      .slice(header + 1)
      .map(({ cells }) => String(cells[place] ?? ''))
      .filter((text) => /\d/.test(text))
      .map((text) => [
        text
          .replace(/^-/, '')
          .replace(/\p{L}+/gu, 'a')
          .replace(/\d+/g, '0'),
        text,
      ]),
  );
}
