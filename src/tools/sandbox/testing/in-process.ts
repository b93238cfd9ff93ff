import { readFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { messageOf, Refusal } from '../../../core/errors';
import type { JobOptions, ProgramName, Sandbox } from '../../../core/sandbox';
import { PROGRAMS } from '../programs';

const snapshots = new Map<ProgramName, Uint8Array>();

async function startProgram(name: ProgramName) {
  let current: JobOptions;
  const program = await import(`../${name}/program.ts`);
  const runJob = await program.start({
    readBlob: async (hash: string) => new Uint8Array(await current.readBlob(hash)),
    async readAsset(asset: string) {
      const path = PROGRAMS[name].assets.find((listed) => listed.endsWith(`/${asset}`));
      return new Uint8Array(await readFile(`node_modules/${path}`));
    },
    readSnapshot: async () => snapshots.get(name) ?? null,
    keepSnapshot: (bytes: Uint8Array) => snapshots.set(name, bytes),
  });
  const oneAtATime = pLimit(1);
  return (job: unknown, options: JobOptions) =>
    oneAtATime(async () => {
      current = options;
      return structuredClone(await runJob(structuredClone(job)));
    });
}

const started = new Map<ProgramName, ReturnType<typeof startProgram>>();

/**
 * Runs the real programs in the test's own process, with no fence. It cannot end a program, so
 * only the time limit that Python and JavaScript keep themselves applies.
 */
export const inProcessSandbox: Sandbox = {
  async run(name, job, options) {
    const program = started.get(name) ?? startProgram(name);
    if (!PROGRAMS[name].singleUse) started.set(name, program);
    const run = await program;
    return run(job, options).catch((error) => {
      throw new Refusal(messageOf(error));
    });
  },
  warm() {},
};
