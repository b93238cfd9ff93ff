// One field for each value, however many calls use it.

import { Refusal } from '../../core/errors';
import type { ParameterKind } from '../../core/requests/reruns';
import type { Parameter, Role, Use } from './recipe';

/** Longer than any name in a table, and short enough for a title. */
const MAX_VALUE_LENGTH = 200;

const FORMS: Record<ParameterKind, { pattern: RegExp; example: string }> = {
  date: { pattern: /^[12]\d{3}-\d\d-\d\d$/, example: 'a date such as 2025-04-30' },
  month: { pattern: /^[12]\d{3}-(0[1-9]|1[0-2])$/, example: 'a month such as 2025-04' },
  quarter: { pattern: /^[12]\d{3}-Q[1-4]$/, example: 'a quarter such as 2025-Q2' },
  year: { pattern: /^(1[5-9]|2[01])\d\d$/, example: 'a year such as 2025' },
  'month number': { pattern: /^([1-9]|1[0-2])$/, example: 'a month from 1 to 12' },
  'quarter number': { pattern: /^[1-4]$/, example: 'a quarter from 1 to 4' },
  number: { pattern: /^-?\d{1,15}(\.\d{1,15})?$/, example: 'a number such as 1250.5' },
  text: {
    pattern: new RegExp(`^[^\\p{Cc}\\p{Zl}\\p{Zp}]{1,${MAX_VALUE_LENGTH}}$`, 'u'),
    example: `one line of at most ${MAX_VALUE_LENGTH} characters`,
  },
};

const PARTS: Partial<Record<ParameterKind, string>> = {
  month: 'Month',
  quarter: 'Quarter',
  year: 'Year',
  'month number': 'Month',
  'quarter number': 'Quarter',
};

const TIME_ROLES: Record<Role, string> = {
  is: '',
  contains: '',
  not: 'is not',
  from: 'from',
  to: 'up to',
  after: 'after',
  before: 'before',
};
const OTHER_ROLES: Record<Role, string> = {
  ...TIME_ROLES,
  contains: 'contains',
  from: 'at least',
  to: 'at most',
  after: 'over',
  before: 'under',
};

export function isValid(kind: ParameterKind, value: string): boolean {
  if (!FORMS[kind].pattern.test(value)) return false;
  return kind !== 'date' || (new Date(value).toJSON() ?? '').startsWith(value);
}

export function isPeriod(kind: ParameterKind): boolean {
  return kind !== 'text' && kind !== 'number';
}

export function checkValue({ kind, label, value }: Parameter, typed: string): string {
  if (typed === value) return value;
  const trimmed = typed.trim();
  if (!isValid(kind, trimmed)) throw new Refusal(`“${label}” must be ${FORMS[kind].example}.`);
  return kind === 'number' ? String(Number(trimmed)) : trimmed;
}

/** The same number on two columns is a coincidence. The same date or name is not. */
export function idOf({ kind, value, subject }: Use): string {
  return kind === 'number' ? `${kind}:${subject}:${value}` : `${kind}:${value}`;
}

export function parametersOf(uses: Use[], isFinding: (use: Use) => boolean): Parameter[] {
  const telling = new Map<string, Use>();
  for (const use of uses) if (!telling.get(idOf(use))?.role) telling.set(idOf(use), use);
  const labels = [...telling.values()].map(labelOf);
  return [...telling].map(([id, use], index) => {
    const { kind, value, subject, role, isExact } = use;
    const plain = labels[index] ?? '';
    const place = labels.slice(0, index + 1).filter((other) => other === plain).length;
    const label =
      labels.lastIndexOf(plain) === labels.indexOf(plain) ? plain : `${plain} (${place})`;
    return { id, label, kind, value, subject, role, isExact, isFinding: isFinding(use) };
  });
}

function labelOf({ kind, subject, role }: Use): string {
  const name = subject.replaceAll('_', ' ').trim();
  const part = PARTS[kind] ?? '';
  const isNamed = name.toLowerCase().includes(part.toLowerCase());
  const noun = name === '' ? part || kind : isNamed ? name : `${part} of ${name}`;
  const words = `${noun} ${role ? (isPeriod(kind) ? TIME_ROLES : OTHER_ROLES)[role] : ''}`.trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
