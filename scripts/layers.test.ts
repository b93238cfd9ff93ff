import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from './project.js';
import { makeFolder } from './testing/folder';

const ALLOWED = {
  'node_modules/zod/index.js': 'export const z = 1;',
  'src/core/paths.ts': 'export const home = 1;',
  'src/core/schemas/events.ts': "import 'zod'; export const schema = 1; export type Event = 1;",
  'src/storage/log.ts': "import '../core/paths'; export type Log = 1;",
  'src/kernel/worker.ts': "import '../storage/log';",
  'src/kernel/testing/harness.ts': "import '../worker';",
  'src/kernel/client/index.ts': "import type { Event } from '../../core/schemas/events';",
  'src/shell/main.ts': "import '../kernel/client';",
  'src/tools/read.test.ts': "import '../kernel/testing/harness';",
};

const PLANTED = {
  'src/tools/upward.ts': "import type { Log } from '../storage/log';",
  'src/shell/deep.ts': "import('../kernel/worker');",
  'src/shell/zod.ts': "import { z } from 'zod'; z;",
  'src/kernel/client/schema.ts': "import { schema } from '../../core/schemas/events'; schema;",
  'src/kernel/leak.ts': "import './testing/harness';",
  'src/runtime/one.ts': "import './two';",
  'src/runtime/two.ts': "import './one';",
  'src/stray/file.ts': "import '../core/paths';",
};

test('each planted violation fails the layer check, and no allowed import does', () => {
  const program = join(PROJECT_ROOT, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const config = join(PROJECT_ROOT, '.dependency-cruiser.cjs');
  const { status, stdout } = spawnSync(
    process.execPath,
    [program, 'src', '--config', config, '--output-type', 'err-long'],
    { cwd: makeFolder({ ...ALLOWED, ...PLANTED }), encoding: 'utf8', env: { NO_COLOR: '1' } },
  );
  const found = [...stdout.matchAll(/error (\S+: \S+)/g)].map(([, violation]) => violation);
  expect(found.sort()).toEqual([
    'layer-shell: src/shell/deep.ts',
    'layer-tools: src/tools/upward.ts',
    'no-cycle: src/runtime/one.ts',
    'no-test-code: src/kernel/leak.ts',
    'schemas-as-types: src/kernel/client/schema.ts',
    'schemas-as-types: src/shell/zod.ts',
    'unknown-layer: src/stray/file.ts',
  ]);
  expect(stdout).toContain('Use "import type"');
  expect(status).not.toBe(0);
});
