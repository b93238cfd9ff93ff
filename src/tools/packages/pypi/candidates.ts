import { filter, rcompare, satisfies, validRange } from '@renovatebot/pep440';
import type { Release } from './project';

/** As in pip, a `Requires-Python` that cannot be read rules nothing out. */
export function admitsPython(range: string, python: string): boolean {
  return !validRange(range) || satisfies(python, range);
}

/** A pre-release counts only when it is asked for, or when there is nothing else. */
function inRange(releases: Release[], range: string): Release[] {
  const versions = releases.map(({ version }) => version);
  const admitted = new Set(filter(versions, range));
  return releases.filter(({ version }) => admitted.has(version));
}

/** The releases to try, the newest first. If there are none, the reason, to follow the project's name. */
export function candidatesAmong(
  releases: Release[] | null,
  range: string,
  python: string,
): Release[] | string {
  if (releases === null) return 'is not in the package index. Check the spelling';
  if (releases.length === 0) {
    return 'has no pure-Python wheel. Compiled code and source archives cannot be installed';
  }
  const checkable = releases.filter(({ sha256 }) => sha256 !== '');
  if (checkable.length === 0) return 'has no SHA-256 in the index, so it cannot be checked';
  const isPinned = /^===?[^*,]+$/.test(range);
  const offered = checkable.filter(({ isYanked }) => isPinned || !isYanked);
  if (inRange(offered, range).length === 0) return 'has no pure-Python wheel of such a version';
  const runnable = offered.filter(({ requiresPython }) => admitsPython(requiresPython, python));
  const candidates = inRange(runnable, range);
  if (candidates.length === 0) return `does not support Python ${python}`;
  return candidates.sort((left, right) => rcompare(left.version, right.version));
}
