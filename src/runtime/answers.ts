import stringify from 'safe-stable-stringify';
import { Refusal } from '../core/errors';
import { isPending } from '../core/mission/selectors';
import type { MissionState } from '../core/mission/state';
import type { Answer } from '../core/schemas/approvals';
import type { EventBody } from '../core/schemas/events';
import type { Settings } from '../core/schemas/settings';

/** The events that record the person's answer, with all that follows from it, so that no crash can part them. */
export function answerEvents(
  state: MissionState,
  id: string,
  answer: Answer,
  { brain, roleBrains }: Settings,
): EventBody[] {
  const approval = state.approvals.get(id);
  if (!approval || !isPending(state, approval)) {
    throw new Refusal('That request is no longer waiting for an answer.');
  }
  const { subject, agent } = approval;
  if (subject.kind === 'pause' && answer.decision === 'revise') {
    throw new Refusal('A paused mission can only go on or stop.');
  }
  const events: EventBody[] = [{ type: 'approval.answer', approval: id, answer }];
  if (subject.kind !== 'pause' || answer.decision !== 'approve') return events;
  if (answer.text?.trim()) events.push({ type: 'agent.note', agent, text: answer.text });
  if (
    subject.cause === 'brain' &&
    stringify([brain, roleBrains]) !== stringify([state.brain, state.roleBrains])
  ) {
    events.push({ type: 'mission.brain', brain, roleBrains });
  }
  return events;
}
