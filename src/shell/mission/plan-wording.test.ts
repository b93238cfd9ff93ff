import { expect, test } from 'vitest';
import type { ApprovalState, CallState, PlanState } from '../../core/mission/state';
import { describePlan } from './plan-wording';

test.each([
  ['revise', 'you asked for changes'],
  ['approve', 'set aside by the fork'],
  [null, 'set aside by the fork'],
])('a replaced plan that was answered with %s reads “%s”', (decision, words) => {
  const calls = new Map([['c', { approval: decision && 'a' } as CallState]]);
  const approvals = new Map([['a', { answer: { decision } } as ApprovalState]]);
  const plan = { call: 'c', status: 'revised' } as PlanState;
  expect(describePlan({ calls, approvals }, plan)).toBe(words);
});
