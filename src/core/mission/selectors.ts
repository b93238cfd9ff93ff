import { combineChanges } from '../changes';
import type { EventOf, Outcome } from '../schemas/events';
import type { FileChange } from '../schemas/files';
import type { Step } from '../schemas/plan';
import {
  type AgentState,
  type ApprovalState,
  type MissionState,
  type PlanState,
  stepKey,
} from './state';

export function pendingApprovals(state: MissionState): ApprovalState[] {
  if (state.status !== 'running') return [];
  return [...state.approvals.values()].filter(({ answer }) => answer === null);
}

export function latestPlan(state: MissionState): PlanState | undefined {
  return [...state.plans.values()].at(-1);
}

/** The agent of a step's latest attempt, once it has started. */
export function agentOfStep(
  state: MissionState,
  plan: string,
  step: string,
): AgentState | undefined {
  return state.agents.get(state.attempts.get(stepKey(plan, step)) ?? '');
}

export interface StepProgress {
  step: Step;
  /** `waiting` is for the person; `pending` is for other steps; `skipped` never started and never will. */
  status: 'pending' | 'running' | 'waiting' | 'skipped' | Outcome;
  agent: AgentState | undefined;
}

export function stepProgress(state: MissionState, { call, plan }: PlanState): StepProgress[] {
  const waiting = new Set(pendingApprovals(state).map(({ agent }) => agent));
  const isOver = Boolean(state.calls.get(call)?.result);
  return plan.steps.map((step): StepProgress => {
    const agent = agentOfStep(state, call, step.id);
    if (!agent) return { step, agent, status: isOver ? 'skipped' : 'pending' };
    if (waiting.has(agent.id)) return { step, agent, status: 'waiting' };
    return { step, agent, status: agent.retry ? (isOver ? 'skipped' : 'running') : agent.status };
  });
}

/** The results whose changes stand, in the order in which they were committed. */
export function appliedResults(state: MissionState): EventOf<'tool.result'>[] {
  return [...state.calls.values()]
    .flatMap(({ result, undone }) => (result?.changes.length && !undone ? [result] : []))
    .sort((left, right) => left.seq - right.seq);
}

/** The mission's one combined diff, without what has been undone. */
export function netChanges(state: MissionState): FileChange[] {
  return combineChanges(appliedResults(state).flatMap(({ changes }) => changes));
}

/** True when the mission changed files and all of that has been undone. */
export function isUndone(state: MissionState): boolean {
  return state.undos.length > 0 && appliedResults(state).length === 0;
}

export interface Activity {
  kind: 'thinking' | 'working' | 'waiting';
  role: string;
}

/** What a running mission is doing now. Waiting for the person outranks the rest. */
export function activityOf(state: MissionState): Activity | null {
  if (state.status !== 'running') return null;
  const [approval] = pendingApprovals(state);
  const agents = [...state.agents.values()];
  const agent = approval
    ? state.agents.get(approval.agent)
    : agents.findLast(({ status }) => status === 'running');
  const role = agent?.role ?? 'Orchestrator';
  if (approval) return { kind: 'waiting', role };
  const turn = agent?.transcript.at(-1);
  const isCalling = turn?.kind === 'turn' && turn.calls.some((id) => !state.calls.get(id)?.result);
  return { kind: isCalling ? 'working' : 'thinking', role };
}

/** A mission in a list. */
export interface MissionSummary {
  /** Ids sort by start time. */
  id: string;
  goal: string;
  conversation: string;
  status: MissionState['status'];
  hold: MissionState['hold'];
  /** How it came to be, if not from a goal given here. */
  origin: 'fork' | 'rerun' | 'import' | null;
  /** The mission that it was forked from or repeats. */
  parent: string | null;
  activity: Activity | null;
  undone: boolean;
  /** It has only looked and answered: no plan, and no change. */
  isTalk: boolean;
  started: number;
  ended: number | null;
}

function originOf({ isImported, fork, rerun }: MissionState): MissionSummary['origin'] {
  if (isImported) return 'import';
  if (fork) return 'fork';
  return rerun ? 'rerun' : null;
}

export function summarize(state: MissionState): MissionSummary {
  const { id, goal, conversation, status, started, ended } = state;
  const activity = activityOf(state);
  const isTalk =
    state.plans.size === 0 &&
    ![...state.calls.values()].some(({ result }) => result?.changes.length);
  return {
    id,
    goal,
    conversation,
    status,
    hold: state.hold,
    origin: originOf(state),
    parent: state.fork?.parent ?? state.rerun?.of ?? null,
    activity,
    isTalk,
    undone: isUndone(state),
    started,
    ended,
  };
}
