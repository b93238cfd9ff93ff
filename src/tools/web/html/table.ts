import { Refusal } from '../../../core/errors';
import { type Attributes, oneLine } from './elements';

/** Beyond any table that people read, and they bound what a few bytes of markup can make. */
const MAX_COLUMN_SPAN = 100;
const MAX_ROW_SPAN = 1000;

/** A table is written out in one go, and more would delay Stop. */
const MAX_CELLS = 50_000;

/** Lays cells out on a grid, so that a value stays under its heading when another cell spans. */
export class Table {
  /** A table that holds tables arranges a page, and is written as plain lines. */
  isLayout = false;
  private readonly rows: string[][] = [];
  private row: string[] = [];
  private cells = 0;
  /** By column, the cells that reach down into later rows. */
  private readonly spans = new Map<number, { text: string; lastRow: number }>();

  /** `count` is told the length of each cell that is placed. */
  constructor(private readonly count: (length: number) => void) {}

  addCell(text: string, { colspan, rowspan }: Attributes, isHeading: boolean): void {
    while (this.carried(this.row.length) !== null) this.place(this.carried(this.row.length) ?? '');
    const lastRow = this.rows.length + spanOf(rowspan, MAX_ROW_SPAN) - 1;
    for (let offset = 0; offset < spanOf(colspan, MAX_COLUMN_SPAN); offset++) {
      // A value is not repeated across, where it would be added up twice.
      const shown = offset === 0 || isHeading ? text.trim() : '';
      if (lastRow > this.rows.length) this.spans.set(this.row.length, { text: shown, lastRow });
      this.place(shown);
    }
  }

  endRow(): void {
    for (const [column, { lastRow }] of this.spans) {
      while (this.row.length <= column) this.place(this.carried(this.row.length) ?? '');
      if (lastRow <= this.rows.length) this.spans.delete(column);
    }
    this.rows.push(this.row);
    this.row = [];
  }

  toText(): string {
    const rows = [...this.rows, this.row].filter((row) => row.some(Boolean));
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    if (this.isLayout || width < 2) return rows.map((row) => row.join('\n')).join('\n\n');
    const [first = [], ...rest] = rows;
    const heading = Array.from({ length: width }, (_, column) => first[column] ?? '');
    return [heading, heading.map(() => '---'), ...rest].map(lineOf).join('\n');
  }

  private carried(column: number): string | null {
    return this.spans.get(column)?.text ?? null;
  }

  private place(text: string): void {
    if (++this.cells > MAX_CELLS) {
      throw new Refusal('A table on this page is too large to read. Download it with save_as.');
    }
    this.count(text.length + ' | '.length);
    this.row.push(text);
  }
}

function spanOf(attribute: string | undefined, limit: number): number {
  return Math.min(Math.max(Number.parseInt(attribute ?? '', 10) || 1, 1), limit);
}

/** Lines within a cell are parted by semicolons, so that two numbers do not run together. */
function lineOf(cells: string[]): string {
  const written = cells.map((cell) =>
    cell.split('\n').map(oneLine).filter(Boolean).join('; ').replaceAll('|', '\\|'),
  );
  return `| ${written.join(' | ')} |`;
}
