// Which dates go with the new data.

import { isPeriod } from '../../brains/recorded/parameters';
import { isMonthEnd, monthOf, type Span, shiftValue } from '../../brains/recorded/periods';
import type { Input, Parameter, Recipe } from '../../brains/recorded/recipe';

/**
 * Dates move with the data when one period's file gives way to the next. In a file that only grows,
 * they move only if they named its latest month, quarter or year: "since 2020" stays.
 */
export function proposeValue(parameter: Parameter, last: Recipe, inputs: Input[]): string {
  const { kind, value } = asLast(parameter, last);
  const change = changeUnder(parameter, last, inputs);
  if (!change || !isPeriod(kind)) return value;
  const [[wasFirst, wasLast], [nowFirst, nowLast]] = change;
  const growth = nowLast - wasLast;
  if (nowFirst === wasFirst && !namesLatest(periodsOf(last), wasLast, growth)) return value;
  // April's file may run on into May.
  return nowFirst > wasFirst && nowFirst - wasFirst < growth
    ? shiftValue(kind, value, wasFirst, nowFirst)
    : shiftValue(kind, value, wasLast, nowLast);
}

/** The dates that are as last time, and so leave out the rows that a file has gained. */
export function outgrownDates({ inputs, values }: Recipe, last: Recipe): Parameter[] {
  const ends = periodsOf(last).filter(({ role }) => !/from|after|not/.test(role ?? ''));
  return ends.filter((parameter) => {
    const [was, now] = changeUnder(parameter, last, inputs) ?? [];
    if (!was || !now || now[1] <= was[1]) return false;
    return ends
      .filter(({ kind }) => kind === parameter.kind)
      .every((each) => values[each.id] === each.value && lastMonthOf(each, now[1]) < now[1]);
  });
}

function asLast(parameter: Parameter, { values }: Recipe): Parameter {
  return { ...parameter, value: values[parameter.id] ?? parameter.value };
}

function periodsOf(last: Recipe): Parameter[] {
  return last.recording.parameters
    .filter(({ kind }) => isPeriod(kind))
    .map((parameter) => asLast(parameter, last));
}

/** The months of its column last time and now, or else of the first column whose months have changed. */
function changeUnder({ subject }: Parameter, last: Recipe, inputs: Input[]): [Span, Span] | null {
  const changes = last.inputs.flatMap(({ table }, index) =>
    Object.entries(table?.months ?? {}).flatMap(([column, was]) => {
      const now = inputs[index]?.table?.months[column];
      return now && String(now) !== String(was) ? { column, was, now } : [];
    }),
  );
  const change = changes.find(({ column }) => column === subject) ?? changes[0];
  const spanOf = ([first, end]: [string, string]): Span => [monthOf(first), monthOf(end)];
  return change ? [spanOf(change.was), spanOf(change.now)] : null;
}

/** Each kind of date reaches the month `latest`, and no range starts further back than the data has grown. */
function namesLatest(periods: Parameter[], latest: number, growth: number): boolean {
  return periods.every((period) => {
    const mayStart = period.kind === 'date' || /from|after/.test(period.role ?? '');
    return (
      (!mayStart || lastMonthOf(period, latest) > latest - Math.max(growth, 1)) &&
      periods.some((each) => each.kind === period.kind && lastMonthOf(each, latest) >= latest)
    );
  });
}

/** The last month that a value names. One with no year is its latest that has begun by the month `latest`. */
function lastMonthOf({ kind, value, role }: Parameter, latest: number): number {
  if (kind === 'date') {
    if (role === 'before' && value.endsWith('-01')) return monthOf(value) - 1;
    return monthOf(value) + Number(role === 'after' && isMonthEnd(value));
  }
  const size = kind === 'year' ? 12 : kind.startsWith('quarter') ? 3 : 1;
  const first = kind.endsWith('number')
    ? latest - ((latest - (Number(value) - 1) * size) % 12)
    : monthOf(value);
  return first + size - 1;
}
