import { resolve } from 'node:path';
import { parsePort, serveFolder } from '../server.js';
import { SITE_FOLDER } from '../site.js';

/**
 * Serves an existing build, for the browser tests.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function run(args) {
  const folder = resolve(process.env.ATRIUM_DIST || SITE_FOLDER);
  const { url } = await serveFolder(folder, parsePort(args));
  console.log(`Serving ${folder} at ${url}`);
}
