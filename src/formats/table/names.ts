import type { Cell } from '../../core/tables';
import { listOf, quote } from './notes';

/** Makes names that differ even when letter case is ignored, as SQL needs them to. */
export function distinctNames(written: Cell[]): { names: string[]; notes: string[] } {
  const wanted = written.map((cell) => String(cell ?? '').replace(/[^\S ]+/g, ' '));
  const reserved = new Set(wanted.map((name) => name.toLowerCase()));
  const uses = new Map<string, number>();
  const names = wanted.map((name, index) => {
    const base = name || `column_${index + 1}`;
    const key = base.toLowerCase();
    let use = (uses.get(key) ?? (name || !reserved.has(key) ? 0 : 1)) + 1;
    while (use > 1 && reserved.has(`${key}_${use}`)) use++;
    uses.set(key, use);
    return use > 1 ? `${base}_${use}` : base;
  });
  const changed = names.filter((name, index) => name !== wanted[index]);
  const note = `Gave new names to columns with no name or a repeated one: ${listOf(changed, quote)}.`;
  return { names, notes: changed.length > 0 ? [note] : [] };
}
