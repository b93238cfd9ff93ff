import type { MissionState } from './state';

/** The tools that make figures. The others look at files, write what they are told, or reach outside. */
export const COMPUTING_TOOLS: readonly string[] = [
  'query_table',
  'make_chart',
  'run_python',
  'run_js',
];

/** How the built-in brain opens its reading of a question that it answered. */
const READING = /^How I read it/m;

/** True for a finished mission that computed something from a file. */
export function isRepeatable({ status, isImported, calls, answer }: MissionState): boolean {
  if (status !== 'done' || isImported) return false;
  // With no rows to compute from, the built-in brain answers from the table's description alone.
  if (READING.test(answer)) return true;
  return [...calls.values()].some(
    ({ name, result }) =>
      COMPUTING_TOOLS.includes(name) && result?.status === 'ok' && result.reads.length > 0,
  );
}
