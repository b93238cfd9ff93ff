import { displayPath, HOME } from '../../core/paths';

/** `path#Sheet` for a person: without Home, and with the sheet in words. */
export function labelOfReference(reference: string): string {
  const shown = reference.startsWith(`${HOME}/`)
    ? reference.slice(HOME.length + 1)
    : displayPath(reference);
  return shown.replace(/(?<=\.xlsx?)#/i, ', sheet ');
}
