import { Refusal } from '../../../core/errors';
import type { Engine } from './engine';

const SEMICOLON = ';'.charCodeAt(0);

/** The SQL without its closing semicolons. Refuses anything but one statement. */
export function singleStatement(engine: Engine, sql: string): string {
  const bytes = new TextEncoder().encode(sql);
  const offsets = engine.tokenOffsets(sql);
  const end = offsets.find((offset) => bytes[offset] === SEMICOLON) ?? bytes.length;
  if (offsets.some((offset) => offset > end && bytes[offset] !== SEMICOLON)) {
    throw new Refusal('Give one SQL statement. For several steps, use WITH … AS (…) SELECT ….');
  }
  return new TextDecoder().decode(bytes.subarray(0, end));
}
