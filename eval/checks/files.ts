import * as XLSX from '@e965/xlsx';
import { type Attempt, type Check, isSame } from '../job';
import { type Groups, pairingFault } from './figures';

type ContentCheck = (bytes: Uint8Array) => string | null;

function textOf(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}

/** Apart from blank space at its end. */
export function fileIs(path: string, expected: string): Check {
  return ({ after }) => {
    if (!after.has(path)) return `there is no ${path}`;
    return textOf(after.get(path)).trimEnd() === expected.trimEnd() ? null : `${path} is wrong`;
  };
}

export function isGone(path: string): Check {
  return ({ after }) => (after.has(path) ? `${path} is still there` : null);
}

export function movedTo(from: string, to: string): Check {
  return (attempt) =>
    isSame(attempt.before.get(from), attempt.after.get(to))
      ? isGone(from)(attempt)
      : `${from} is not at ${to}`;
}

/** Each group of files is alone in a subfolder, whatever its name. */
export function sortedInto(folder: string, groups: string[][]): Check {
  return (attempt) => {
    const homes = groups.map(([first]) => subfolderOf(attempt, folder, first));
    if (homes.includes(undefined) || new Set(homes).size < groups.length)
      return 'the types do not each have a folder';
    const faults = groups.flatMap((names, at) =>
      names.map((name) => movedTo(`${folder}/${name}`, `${folder}/${homes[at]}/${name}`)(attempt)),
    );
    return faults.find((fault) => fault !== null) ?? null;
  };
}

function subfolderOf({ after }: Attempt, folder: string, name?: string): string | undefined {
  return [...after.keys()]
    .map((path) => path.split('/'))
    .find((parts) => parts[0] === folder && parts[2] === name)?.[1];
}

/** Some new file with this extension has the right content, wherever it was saved. */
export function makes(extension: string, check: ContentCheck): Check {
  return ({ before, after }) => {
    const faults = [...after]
      .filter(([path]) => !before.has(path) && path.endsWith(extension))
      .map(([, bytes]) => check(bytes));
    if (faults.includes(null)) return null;
    return faults[0] ? `in the ${extension} file, ${faults[0]}` : `no ${extension} file was made`;
  };
}

export function workbookOf(groups: Groups): ContentCheck {
  return (bytes) => {
    const sheets = Object.values(XLSX.read(bytes).Sheets);
    const rows = sheets.map((sheet) => XLSX.utils.sheet_to_csv(sheet, { FS: ' | ' }));
    return pairingFault(rows.join('\n'), groups);
  };
}

export function textGiving(groups: Groups, wanted: string[]): ContentCheck {
  return (bytes) => pairingFault(textOf(bytes), groups, wanted);
}

export function textMatching(...patterns: RegExp[]): ContentCheck {
  return (bytes) => {
    const missing = patterns.find((pattern) => !pattern.test(textOf(bytes)));
    return missing ? `nothing matches ${missing}` : null;
  };
}

export function recordsOf(count: number, first: Record<string, unknown>): ContentCheck {
  return (bytes) => {
    try {
      const records: Record<string, unknown>[] = JSON.parse(textOf(bytes));
      if (records.length !== count) return `there are not ${count} records`;
      const wrong = Object.keys(first).find((key) => records[0]?.[key] !== first[key]);
      return wrong ? `the first ${wrong} is not ${first[wrong]}` : null;
    } catch {
      return 'the text is not a JSON list';
    }
  };
}
