import common from './prompts/common.md?raw';
import orchestrator from './prompts/orchestrator.md?raw';
import step from './prompts/step.md?raw';

export interface Role {
  name: string;
  /** What it is for. The orchestrator picks roles by this, and it opens the role's own prompt. */
  job: string;
  tools: readonly string[] | 'all';
}

export const ORCHESTRATOR_ROLE: Role = {
  name: 'Orchestrator',
  job: 'plans and answers',
  tools: 'all',
};

const READING = ['list_dir', 'read_file', 'glob'];
const TABLES = ['describe_table', 'query_table'];
const EDITING = ['write_file', 'edit_file'];
const ARRANGING = ['make_dir', 'delete', 'copy', 'move'];

export const STEP_ROLES: readonly Role[] = [
  {
    name: 'Researcher',
    job: 'finds files and facts, and says where each came from',
    tools: [...READING, 'grep', 'file_info', ...TABLES, 'write_file'],
  },
  {
    name: 'Analyst',
    job: 'computes figures from tables, saves each result as a file, and charts it',
    tools: [...READING, ...TABLES, 'make_chart', 'run_python', 'write_file'],
  },
  {
    name: 'Coder',
    job: 'writes and runs Python or JavaScript, and edits, moves and deletes files',
    tools: [...READING, 'grep', 'file_info', ...EDITING, ...ARRANGING, 'run_python', 'run_js'],
  },
  {
    name: 'Writer',
    job: 'writes Markdown reports from the results of other steps, with their charts and saved tables linked by relative path',
    tools: [...READING, ...EDITING],
  },
  {
    name: 'Designer',
    job: 'makes charts from saved tables',
    tools: ['list_dir', 'read_file', ...TABLES, 'make_chart', ...EDITING],
  },
  {
    name: 'Reviewer',
    job: 'checks a deliverable against the data, and reports what is wrong',
    tools: [...READING, 'grep', ...TABLES],
  },
];

export function findStepRole(name: string): Role | undefined {
  return STEP_ROLES.find((role) => role.name.toLowerCase() === name.trim().toLowerCase());
}

export function systemPrompt(role: Role): string {
  if (role !== ORCHESTRATOR_ROLE)
    return `${common}\nYou are the ${role.name}, who ${role.job}.\n${step}`;
  const team = STEP_ROLES.map(({ name, job }) => `- ${name}: ${job}`).join('\n');
  return `${common}\n${orchestrator}\nThe agents for a plan's steps:\n${team}`;
}
