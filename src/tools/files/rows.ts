import { MAX_RESULT_TEXT_LENGTH } from '../../core/limits';

/** Leaves room in a result for its heading and notes. */
export const MAX_BODY_LENGTH = MAX_RESULT_TEXT_LENGTH * 0.75;

/** More than anyone scrolls through on a card. */
export const MAX_CARD_ROWS = 100;

/** The first rows that fit one result whole, so that no path is shown cut in half. */
export function fitRows(rows: string[]): string[] {
  let length = 0;
  const firstOver = rows.findIndex((row) => {
    length += row.length + 1;
    return length > MAX_BODY_LENGTH;
  });
  return firstOver < 0 ? rows : rows.slice(0, firstOver);
}
