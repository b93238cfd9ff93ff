import { validRange } from '@renovatebot/pep440';
import { Refusal } from '../../../core/errors';
import { normalName } from '../package';
import { environmentOf, markerHolds } from './marker';

export interface Requirement {
  name: string;
  extras: string[];
  /** Such as `>=1.2,<2`. Empty admits any version. */
  range: string;
}

const REQUIREMENT = /^([a-z\d](?:[\w.-]*[a-z\d])?)\s*(?:\[([\w\s.,-]*)\])?\s*(.*)$/i;

export function parseRequirement(text: string): Requirement {
  const [, name, extras = '', rest = ''] = REQUIREMENT.exec(text.trim()) ?? [];
  const range = rest.replace(/^\((.*)\)$/, '$1').trim();
  if (name === undefined || !validRange(range)) {
    throw new Refusal(
      `${JSON.stringify(text)} does not name one package. Write it as openpyxl or openpyxl==3.1.5. Addresses and paths cannot be installed.`,
    );
  }
  return {
    name: normalName(name),
    extras: (extras.match(/[\w.-]+/g) ?? []).map(normalName),
    range,
  };
}

/** Those of a wheel's `Requires-Dist` lines that apply here. With an `extra`, only what that adds. */
export function requirementsFor(lines: string[], python: string, extra = ''): Requirement[] {
  return lines.flatMap((line) => {
    const [text = '', marker] = line.split(/;(.*)/);
    const holdsFor = (chosen: string): boolean =>
      marker === undefined || markerHolds(marker, environmentOf(python, chosen));
    const applies = holdsFor(extra) && (extra === '' || !holdsFor(''));
    return applies ? [parseRequirement(text)] : [];
  });
}
