import type { JobRunner, ProgramHost } from '../../../core/sandbox';
import { createTableCache } from './cache';
import { startEngine } from './engine';
import type { TablesJob } from './job';
import { loadTable } from './load';
import { profileTable } from './profile';
import { runQuery } from './query';

export async function start(host: ProgramHost): Promise<JobRunner> {
  const engine = await startEngine(await host.readAsset('duckdb-eh.wasm'));
  const load = createTableCache((source) => loadTable(source, host));
  return async (input) => {
    const job = input as TablesJob;
    if (job.kind === 'query') return runQuery(engine, job, load);
    return profileTable(engine, job.source.path, await load(job.source));
  };
}
