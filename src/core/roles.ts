/** The roles that can run a step, and so can be given a brain of their own. */
export const STEP_ROLE_NAMES = [
  'Researcher',
  'Analyst',
  'Coder',
  'Writer',
  'Designer',
  'Reviewer',
] as const;
export type StepRoleName = (typeof STEP_ROLE_NAMES)[number];
