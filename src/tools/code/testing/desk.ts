import { kindOf, nodeOf } from '../../../core/changes';
import { Refusal } from '../../../core/errors';
import { displayPath, HOME } from '../../../core/paths';
import type { Sandbox } from '../../../core/sandbox';
import { settingsSchema } from '../../../core/schemas/settings';
import type { CodeData } from '../../../core/tool-data';
import { FileTree } from '../../../storage/file-tree';
import { createMemoryStore } from '../../../storage/memory-store';
import { shelfOn } from '../../../storage/shelf';
import { StagedTree } from '../../../storage/staged-files';
import { NO_FINDINGS } from '../../sandbox/script/contract';
import { inProcessSandbox } from '../../sandbox/testing/in-process';
import { codeTools } from '..';

/** The real staged view over the given files, and the code tools run against it. */
export async function createDesk(contents: Record<string, string | Uint8Array> = {}) {
  const tree = new FileTree([]);
  const blobs = new Map<string, Uint8Array>();
  const loaded: string[] = [];
  let idCount = 0;
  const offline = {
    shelf: shelfOn(createMemoryStore()),
    settings: settingsSchema.parse({}),
    network: { request: () => Promise.reject(new Refusal('No network.')) },
  };
  const stage = () =>
    new StagedTree(tree, {
      clock: { now: () => 1_700_000_000_000 } as never,
      newId: () => `id${idCount++}`,
      async readBlob(hash) {
        loaded.push(hash);
        return blobs.get(hash) as Uint8Array;
      },
    });

  async function add(more: Record<string, string | Uint8Array>) {
    const files = stage();
    files.makeFolder(HOME);
    for (const [path, content] of Object.entries(more)) {
      await files.write(
        path,
        typeof content === 'string' ? new TextEncoder().encode(content) : content,
      );
    }
    const changeSet = files.changeSet();
    tree.apply(changeSet.changes);
    for (const [hash, bytes] of changeSet.blobs) blobs.set(hash, bytes);
  }
  await add(contents);

  async function call(name: string, args: object, sandbox: Sandbox = inProcessSandbox) {
    const files = stage();
    const tool = codeTools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`No tool is named ${name}.`);
    const { signal } = new AbortController();
    const output = await tool.run(tool.parameters.parse(args), {
      files,
      sandbox,
      signal,
      ...offline,
    });
    const { changes, reads } = files.changeSet();
    return {
      ...output,
      data: output.data as CodeData,
      files,
      reads: reads.map(({ path }) => displayPath(path)).sort(),
      changes: changes
        .map((change) => {
          const paths = new Set(
            [change.before?.path, nodeOf(change).path].flatMap((path) => path ?? []),
          );
          return `${kindOf(change)} ${[...paths].map(displayPath).join(' → ')}`;
        })
        .sort(),
      read: async (path: string) => new TextDecoder().decode(await files.read(path)),
    };
  }

  return {
    add,
    stage,
    call,
    loaded,
    python: (code: string) => call('run_python', { code }),
    js: (code: string) => call('run_js', { code }),
  };
}

/** A sandbox whose program gives this reply, as code that took over its worker could. */
export function replyingWith(reply: object, meanwhile?: () => Promise<void>): Sandbox {
  const blank = {
    stdout: '',
    stderr: '',
    result: null,
    error: null,
    opened: [],
    missing: [],
    drive: [],
    findings: NO_FINDINGS,
  };
  return {
    async run() {
      await meanwhile?.();
      return { ...blank, ...reply };
    },
    warm() {},
  };
}
