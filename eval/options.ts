import { parseArgs } from 'node:util';
import { z } from 'zod';
import { Refusal } from '../src/core/errors';
import type { BrainSetup } from '../src/core/kernel-api';
import { PROVIDER_FACTS, PROVIDER_IDS } from '../src/core/providers';
import type { Job } from './job';
import { JOBS } from './jobs';

export interface Options {
  brain: BrainSetup;
  jobs: Job[];
  limitSeconds: number;
}

/** Ample for a hosted model's longest job. A model on a CPU may need more. */
const DEFAULT_LIMIT_SECONDS = 180;

const BRAIN_USAGE = `\
  --brain NAME     simulated (the default), local, ${PROVIDER_IDS.join(', ')}
  --model NAME     the model; for local, an id, or the address or path of a GGUF file
  --url ADDRESS    the server, if it is not at the provider's usual address
  --key-env NAME   the environment variable that holds the key
  --context N      the model's context, in tokens`;

const USAGE = `npm run eval -- [flags]
${BRAIN_USAGE}
  --jobs A,B       only these jobs or kinds, such as table/join,messy
  --limit N        seconds for each job (${DEFAULT_LIMIT_SECONDS})`;

const flagsSchema = z.object({
  brain: z.enum(['simulated', 'local', ...PROVIDER_IDS]).default('simulated'),
  model: z.string().optional(),
  url: z.url({ protocol: /^https?$/ }).optional(),
  'key-env': z.string().optional(),
  context: z.coerce.number().int().positive().optional(),
  jobs: z.string().optional(),
  limit: z.coerce.number().positive().default(DEFAULT_LIMIT_SECONDS),
});
type Flags = z.infer<typeof flagsSchema>;

/** Gives the options, or what is wrong with them. */
export function parseOptions(args: string[], environment: NodeJS.ProcessEnv): Options | string {
  try {
    const flags = parseFlags(args);
    const jobs = flags.jobs === undefined ? [...JOBS] : pickJobs(flags.jobs);
    return { brain: brainOf(flags, environment), jobs, limitSeconds: flags.limit };
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** For another script that takes these flags, with its own meaning of `--jobs`. */
export function parseBrainFlags(
  args: string[],
  environment: NodeJS.ProcessEnv,
  usage: (brainFlags: string) => string,
): Omit<Options, 'jobs'> & { jobs: string[] | undefined } {
  const flags = parseFlags(args, usage(BRAIN_USAGE));
  const brain = brainOf(flags, environment, usage(BRAIN_USAGE));
  return { brain, jobs: flags.jobs?.split(','), limitSeconds: flags.limit };
}

function parseFlags(args: string[], usage = USAGE): Flags {
  const names = Object.keys(flagsSchema.shape);
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' } as const]));
  try {
    return flagsSchema.parse(parseArgs({ args, options }).values);
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
    throw new Refusal(`${cause}\n\n${usage}`);
  }
}

function brainOf(flags: Flags, environment: NodeJS.ProcessEnv, usage = USAGE): BrainSetup {
  const { brain, model, url, context, 'key-env': variable } = flags;
  if (brain === 'simulated') {
    if (model) throw new Refusal(`--model needs --brain.\n\n${usage}`);
    return { id: 'simulated' };
  }
  if (!model) throw new Refusal(`--brain ${brain} needs --model.`);
  if (brain === 'local') return { id: 'local', model };
  const baseUrl = url ?? PROVIDER_FACTS[brain].baseUrl;
  if (!baseUrl) throw new Refusal(`--brain ${brain} needs --url.`);
  const apiKey = variable && environment[variable];
  if (!apiKey && (variable || PROVIDER_FACTS[brain].needsKey))
    throw new Refusal('--key-env must name an environment variable that holds the key.');
  const server = { provider: brain, model, baseUrl, contextTokens: context };
  return { id: 'api', ...server, apiKey, keep: 'visit' };
}

function pickJobs(list: string): Job[] {
  const picked = list.split(',').flatMap((name) => {
    const jobs = JOBS.filter(({ id }) => id === name || id.startsWith(`${name}/`));
    if (jobs.length > 0) return jobs;
    throw new Refusal(`No job is "${name}". The jobs: ${JOBS.map(({ id }) => id).join(', ')}.`);
  });
  return [...new Set(picked)];
}
