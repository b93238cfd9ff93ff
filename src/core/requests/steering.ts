import type { Plan } from '../schemas/plan';

export interface SteeringRequests {
  /** Replaces the plan that an approval waits on, and approves it. Only the person can. */
  approveEditedPlan(mission: string, approval: string, plan: Plan): Promise<void>;
  pauseMission(mission: string): Promise<void>;
  /** Goes on with a paused mission, or starts a queued one ahead of its turn. */
  resumeMission(mission: string): Promise<void>;
  /** The agent reads it before its next turn. */
  sendNote(mission: string, agent: string, text: string): Promise<void>;
  /** These two take a step of the plan that is running. */
  retryStep(mission: string, step: string): Promise<void>;
  skipStep(mission: string, step: string): Promise<void>;
}
