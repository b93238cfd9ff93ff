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
  const { parseOptions, evaluate } = await loadSuite();
  const options = parseOptions(args, process.env);
  if (typeof options === 'string') throw new Advice(options);
  const executablePath = await ensureChromium();
  if (!process.env.ATRIUM_DIST) ensureSite();
  const { url, close } = await serveFolder(resolve(process.env.ATRIUM_DIST || SITE_FOLDER), 0);
  const folder = join(PROJECT_ROOT, 'eval-results', new Date().toISOString().replaceAll(':', '-'));
  await evaluate(options, { url, executablePath, folder }).finally(close);
}

/**
 * Node 20 cannot run TypeScript by itself.
 * @returns {Promise<typeof import('../../eval/run')>}
 */
async function loadSuite() {
  const { runnerImport } = await import('vite');
  const { module } = await runnerImport(join(PROJECT_ROOT, 'eval/run.ts'));
  return /** @type {typeof import('../../eval/run')} */ (module);
}
