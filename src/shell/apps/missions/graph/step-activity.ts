import type { StepProgress } from '../../../../core/mission/selectors';
import type {
  AgentState,
  CallState,
  MissionState,
  PlanState,
} from '../../../../core/mission/state';
import { nameOf } from '../../../../core/paths';
import { countOf } from '../../../../core/wording';
import { summaryOfCall } from '../../../mission/call-row';
import { STATUSES } from '../../../mission/status';
import { headlineOf } from './headline';

/** One line on a node. */
export interface StepActivity {
  text: string;
  /** The text is still growing, so its end matters most. */
  isStreaming: boolean;
}

/** More than the widest node shows. */
const TAIL_LENGTH = 80;

/** An ended agent never changes, and the graph is drawn again for every few tokens of the others. */
const headlines = new WeakMap<AgentState, string>();

function headlineOfAgent(agent: AgentState): string {
  const headline = headlines.get(agent) ?? headlineOf(agent.output);
  headlines.set(agent, headline);
  return headline;
}

function lastCalls(mission: MissionState, agent: AgentState): CallState[] {
  const turn = agent.transcript.findLast(
    (entry) => entry.kind === 'turn' && entry.calls.length > 0,
  );
  return turn?.kind === 'turn' ? turn.calls.flatMap((id) => mission.calls.get(id) ?? []) : [];
}

function describeCalls(calls: CallState[]): string {
  const open = calls.find(({ result }) => !result);
  // A node has room for a file's name, or for the start of its folder's.
  if (open) return `${open.name} ${summaryOfCall(open).replace(/^~\/(.*\/)?/, '')}`;
  const last = calls.at(-1);
  const file = last?.result?.changes.findLast(({ after }) => after?.hash)?.after;
  return file ? nameOf(file.path) : last ? summaryOfCall(last) : '';
}

function describeStep(
  mission: MissionState,
  plan: PlanState,
  { step, status, agent }: StepProgress,
  settled: ReadonlySet<string>,
): string {
  const { label } = STATUSES[status];
  if (status === 'pending' && plan.status === 'approved') {
    const waitsFor = new Set(step.depends_on.filter((id) => !settled.has(id))).size;
    return waitsFor > 0 ? `Waits for ${countOf(waitsFor, 'step')}` : 'Waits for its turn';
  }
  if (!agent) return label;
  if (status === 'running') return describeCalls(lastCalls(mission, agent)) || 'Thinking…';
  if (plan.reopened?.steps[0] === step.id) return `Sent back · ${label}`;
  if (status === 'failed') return headlineOfAgent(agent) || label;
  if (status !== 'done') return label;
  return headlineOfAgent(agent) || describeCalls(lastCalls(mission, agent)) || label;
}

/** `settled` are the steps that nothing waits for any more. */
export function activityOfStep(
  mission: MissionState,
  plan: PlanState,
  progress: StepProgress,
  settled: ReadonlySet<string>,
): StepActivity {
  const streaming = progress.status === 'running' ? (progress.agent?.streaming ?? '') : '';
  const tail = streaming
    .slice(-TAIL_LENGTH)
    .replace(/^\p{Cs}/u, '')
    .replace(/\s+/g, ' ')
    .trim();
  if (tail !== '') return { text: tail, isStreaming: true };
  return { text: describeStep(mission, plan, progress, settled), isStreaming: false };
}
