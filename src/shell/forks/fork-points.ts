import type { MissionState } from '../../core/mission/state';

export interface ForkPoint {
  seq: number;
  label: string;
}

const LAST_LABELS: Record<MissionState['status'], string> = {
  running: 'Where it is now',
  done: 'The end',
  failed: 'Where it failed',
  stopped: 'Where it was stopped',
};

/** For a fork that is its own beginning, so that its instruction is kept. */
export function usualPoint({ fork }: MissionState): number {
  return (fork?.shared ?? 0) + 1;
}

/** In order: the start, the moment before each step first began, `asked`, and the last event. */
export function forkPoints(mission: MissionState, asked: number | undefined): ForkPoint[] {
  const labels = new Map([[mission.seq, LAST_LABELS[mission.status]]]);
  const plans = [...mission.plans.keys()];
  for (const { seq, step } of mission.agents.values()) {
    if (step?.attempt !== 1) continue;
    const steps = mission.plans.get(step.plan)?.plan.steps;
    const title = steps?.find(({ id }) => id === step.id)?.title ?? step.id;
    const where = plans.length > 1 ? `, in plan ${plans.indexOf(step.plan) + 1}` : '';
    labels.set(seq - 1, `Before “${title}”${where}`);
  }
  labels.set(usualPoint(mission), 'Where this fork began');
  labels.set(1, mission.fork ? 'The start of the original' : 'The start');
  if (asked !== undefined && !labels.has(asked))
    labels.set(asked, `This moment (event ${asked.toLocaleString('en-US')})`);
  return [...labels]
    .sort(([left], [right]) => left - right)
    .map(([seq, label]) => ({ seq, label }));
}
