import type { CallCheck } from '../../core/requests/verification';
import type { Verification } from '../../core/verification';
import { countOf } from '../../core/wording';

/** "12 the same, 1 differs, 2 cannot be re-run". */
export function tallyOf(checks: CallCheck[]): string {
  const count = (wanted: CallCheck['verdict']): number =>
    checks.filter(({ verdict }) => verdict === wanted).length;
  const [same, differing, notRun] = [count('same'), count('differs'), count('not run')];
  return [
    same > 0 && `${same} the same`,
    differing > 0 && countOf(differing, 'differs', 'differ'),
    notRun > 0 && `${notRun} cannot be re-run`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function verdictOf({ conclusion, record, checks }: Verification): [string, string] {
  const calls = `${countOf(checks.length, 'call')}: ${tallyOf(checks)}.`;
  const isAllSame = checks.every(({ verdict }) => verdict === 'same');
  switch (conclusion) {
    case 'damaged':
      return ['The record is damaged', `${record.fault} Nothing was run.`];
    case 'differs':
      return ['Some results differ from the record', calls];
    case 'unproven':
      return [
        'Nothing could be confirmed',
        checks.length === 0
          ? 'The mission made no call that computes anything.'
          : `${calls} None of them both computes something and can be run again.`,
      ];
    case 'partial':
      return isAllSame
        ? ['Every call gave the same, but not everything is confirmed', calls]
        : ['Partly confirmed', calls];
    case 'reproduced':
      return [
        'Every call gave the same result',
        `${countOf(checks.length, 'call')} ran again, and no figure in the answer or its reports lacks support.`,
      ];
  }
}
