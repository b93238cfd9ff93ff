import type { MissionState, PlanState } from '../../core/mission/state';

/** What became of a plan, in a few words. */
export function describePlan(
  { calls, approvals }: Pick<MissionState, 'calls' | 'approvals'>,
  { call, status, original }: PlanState,
): string {
  const approval = approvals.get(calls.get(call)?.approval ?? '');
  switch (status) {
    case 'proposed':
      return 'not started';
    case 'rejected':
      return 'rejected';
    case 'revised':
      return approval?.answer?.decision === 'revise'
        ? 'you asked for changes'
        : 'set aside by the fork';
    case 'approved':
      if (original) return 'approved with your edits';
      return approval ? 'approved' : 'started without review';
  }
}
