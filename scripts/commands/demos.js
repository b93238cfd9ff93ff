import { join, resolve } from 'node:path';
import { Advice } from '../advice.js';
import { ensureChromium } from '../chromium.js';
import { ensureDependencies } from '../dependencies.js';
import { PROJECT_ROOT } from '../project.js';
import { serveFolder } from '../server.js';
import { ensureSite, SITE_FOLDER } from '../site.js';

/**
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function run(args) {
  ensureDependencies();
  const { parseOptions, recordDemos } = await loadRecorder();
  const options = parseOptions(args, process.env);
  if (typeof options === 'string') throw new Advice(options);
  const executablePath = await ensureChromium();
  if (!process.env.ATRIUM_DIST) ensureSite();
  const { url, close } = await serveFolder(resolve(process.env.ATRIUM_DIST || SITE_FOLDER), 0);
  const folder = join(PROJECT_ROOT, 'public/demos');
  const failures = await recordDemos(options, { url, executablePath, folder }).finally(close);
  if (failures.length > 0) throw new Advice(failures.join('\n'));
}

/**
 * Node 20 cannot run TypeScript by itself.
 * @returns {Promise<typeof import('../demos/record')>}
 */
async function loadRecorder() {
  const { runnerImport } = await import('vite');
  const { module } = await runnerImport(join(PROJECT_ROOT, 'scripts/demos/record.ts'));
  return /** @type {typeof import('../demos/record')} */ (module);
}
