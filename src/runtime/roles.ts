import type { StepRoleName } from '../core/roles';
import common from './prompts/common.md?raw';
import orchestrator from './prompts/orchestrator.md?raw';
import reviewer from './prompts/reviewer.md?raw';
import small from './prompts/small.md?raw';
import step from './prompts/step.md?raw';
import type { Room } from './room';

export interface Role {
  name: StepRoleName | 'Orchestrator';
  /** What it is for. The orchestrator picks roles by this, and it opens the role's own prompt. */
  job: string;
  /** The most needed first: a small model is shown only the first few. */
  tools: readonly string[];
  /** It has all the others too, after those. */
  hasEveryTool?: true;
}

const READING = ['read_file', 'list_dir'];
const TABLES = ['describe_table', 'query_table'];
const EDITING = ['write_file', 'edit_file'];
const SEARCHING = ['glob', 'grep', 'file_info'];
const ARRANGING = ['move', 'delete', 'copy', 'make_dir'];
const WEB = ['web_search', 'web_fetch'];
const PACKAGES = ['install_package', 'search_packages', 'list_packages'];

export const ORCHESTRATOR_ROLE: Role = {
  name: 'Orchestrator',
  job: 'plans and answers',
  tools: [...TABLES, ...READING, 'write_file', 'run_python'],
  hasEveryTool: true,
};

export const REVIEWER_ROLE: Role = {
  name: 'Reviewer',
  job: 'checks a deliverable against the tool results, and can send a step back once',
  tools: [...READING, ...TABLES, 'glob', 'grep'],
};

const STEP_ROLES: readonly Role[] = [
  {
    name: 'Researcher',
    job: 'finds files and facts, also on the web, and says where each came from',
    tools: [
      ...READING,
      ...WEB,
      'write_file',
      'grep',
      'glob',
      'file_info',
      ...TABLES,
      'recall',
      'analyze_image',
    ],
  },
  {
    name: 'Analyst',
    job: 'computes figures from tables, saves each result as a file, and charts it',
    tools: [...TABLES, 'make_chart', 'run_python', 'write_file', ...READING, 'glob', ...PACKAGES],
  },
  {
    name: 'Coder',
    job: 'writes and runs Python or JavaScript, and edits, moves and deletes files',
    tools: [
      ...READING,
      ...EDITING,
      'run_python',
      'run_js',
      ...SEARCHING,
      ...ARRANGING,
      ...PACKAGES,
    ],
  },
  {
    name: 'Writer',
    job: 'writes Markdown reports from the results of other steps, with their charts and saved tables linked by relative path and their web sources cited',
    tools: [...READING, ...EDITING, 'glob', 'recall'],
  },
  {
    name: 'Designer',
    job: 'makes charts from saved tables, and images',
    tools: ['make_chart', ...TABLES, 'generate_image', ...READING, ...EDITING, 'analyze_image'],
  },
  REVIEWER_ROLE,
];

export function findStepRole(name: string): Role | undefined {
  return STEP_ROLES.find((role) => role.name.toLowerCase() === name.trim().toLowerCase());
}

export function systemPrompt(role: Role, { isSmall }: Room): string {
  if (role !== ORCHESTRATOR_ROLE) {
    const own = `You are the ${role.name}, who ${role.job}.\n${role === REVIEWER_ROLE ? reviewer : step}`;
    return `${isSmall ? small : common}\n${own}`;
  }
  if (isSmall) return small;
  const team = STEP_ROLES.map(({ name, job }) => `- ${name}: ${job}`).join('\n');
  return `${common}\n${orchestrator}\nThe agents for a plan's steps:\n${team}`;
}
