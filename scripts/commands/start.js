import { ensureDependencies } from '../dependencies.js';
import { checkPortIsFree, parsePort, serveFolder } from '../server.js';
import { ensureSite, SITE_FOLDER } from '../site.js';

/**
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function run(args) {
  const port = parsePort(args);
  // Before the slow steps, which would also replace the files under an Atrium that is running.
  await checkPortIsFree(port);
  ensureDependencies();
  ensureSite();
  const { url } = await serveFolder(SITE_FOLDER, port);
  console.log(`\nAtrium is at ${url}\nPress Ctrl+C to stop. Your files stay in the browser.`);
}
