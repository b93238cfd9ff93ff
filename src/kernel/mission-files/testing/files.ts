import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { hashJson } from '../../../storage/chain';
import { fileTools } from '../../../tools/files';
import { createHarness, type HarnessOptions } from '../../testing/harness';
import { call, plan, scriptedBrain } from '../../testing/scripted-brain';

export const fresh = (options: HarnessOptions = {}) =>
  createHarness({ tools: fileTools, ...options });

/** A mission with a plan, a read, an approved edit and a new file. */
export async function exported() {
  const home = await fresh({
    files: { 'notes.txt': 'alpha\n', 'other.txt': 'unrelated' },
    brain: scriptedBrain({
      orchestrator: [plan({ id: 'tidy', produces: ['done.md'] }), 'Tidied.'],
      tidy: [
        call('read_file', { path: 'notes.txt' }),
        call('write_file', { path: 'notes.txt', content: 'beta\n' }),
        call('write_file', { path: 'done.md', content: '# Done\n' }),
        'Done',
      ],
    }),
  });
  const { id } = await home.run('Tidy my notes');
  return { home, id, bytes: await home.exportMission(id, []) };
}

export function textOf(file: Uint8Array): string {
  return Object.values(unzipSync(file))
    .map((entry) => strFromU8(entry))
    .join('\n');
}

export function rezip(
  file: Uint8Array,
  change: (entries: Record<string, Uint8Array>) => unknown,
): Uint8Array {
  const entries = unzipSync(file);
  change(entries);
  return zipSync(entries);
}

// biome-ignore lint/suspicious/noExplicitAny: a forger writes what no type allows.
type Loose = Record<string, any>;

/** Changes a file as someone would who computes its hashes again. */
export async function forge(
  file: Uint8Array,
  change: (parts: { events: Loose[]; manifest: Loose; entries: Loose }) => unknown,
): Promise<Uint8Array> {
  const entries: Loose = unzipSync(file);
  const {
    hash: _,
    head: _head,
    events: _count,
    ...manifest
  } = JSON.parse(strFromU8(entries['manifest.json']));
  const lines = strFromU8(entries['events.jsonl']).trimEnd().split('\n');
  const events: Loose[] = lines.map((line) => JSON.parse(line));
  change({ events, manifest, entries });
  let prev: string | null = null;
  let log = '';
  for (const [index, { hash: _old, ...event }] of events.entries()) {
    const content: Loose = { ...event, seq: index + 1, prev };
    prev = await hashJson(content);
    log += `${JSON.stringify({ ...content, hash: prev })}\n`;
  }
  const content = { events: events.length, head: prev, ...manifest };
  entries['events.jsonl'] = strToU8(log);
  entries['manifest.json'] = strToU8(JSON.stringify({ ...content, hash: await hashJson(content) }));
  return zipSync(entries);
}
