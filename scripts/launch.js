// The entry of every project script. It runs before dependencies exist and on any Node that has
// modules, so it loads the rest only after checking the version.

import { Advice } from './advice.js';
import { checkNodeVersion } from './node-version.js';

/**
 * @param {string[]} words The name of a file in commands/, then its arguments.
 * @returns {Promise<void>}
 */
async function launch([name, ...args]) {
  checkNodeVersion(process.versions.node);
  const command = await import(`./commands/${name}.js`);
  await command.run(args);
}

launch(process.argv.slice(2)).catch((error) => {
  console.error(error instanceof Advice ? `\n${error.message}\n` : error);
  process.exitCode = 1;
});
