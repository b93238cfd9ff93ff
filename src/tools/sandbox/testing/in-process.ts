import { readFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { messageOf, Refusal } from '../../../core/errors';
import type { JobOptions, Program, ProgramName, Sandbox } from '../../../core/sandbox';
import { PROGRAMS } from '../programs';

async function startProgram(name: ProgramName) {
  let current: JobOptions;
  const program: Program = await import(`../${name}/program.ts`);
  const runJob = await program.start({
    readBlob: (hash) => current.readBlob(hash),
    async readAsset(asset) {
      const path = PROGRAMS[name].assets.find((listed) => listed.endsWith(`/${asset}`));
      return new Uint8Array(await readFile(`node_modules/${path}`));
    },
  });
  const oneAtATime = pLimit(1);
  return (job: unknown, options: JobOptions) =>
    oneAtATime(async () => {
      current = options;
      return structuredClone(await runJob(structuredClone(job)));
    });
}

const started = new Map<ProgramName, ReturnType<typeof startProgram>>();

/** Runs the real programs in the test's own process, with no fence and no time limit. */
export const inProcessSandbox: Sandbox = {
  async run(name, job, options) {
    const program = started.get(name) ?? startProgram(name);
    started.set(name, program);
    const run = await program;
    return run(job, options).catch((error) => {
      throw new Refusal(messageOf(error));
    });
  },
  warm() {},
};
