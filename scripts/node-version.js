import { Advice } from './advice.js';

/**
 * The range is Vite's, which needs `require()` of ES modules.
 * @param {string} version
 * @returns {void}
 */
export function checkNodeVersion(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new Advice(
    `Atrium needs Node 22.12 or later, or Node 20 from 20.19 on. This is Node ${version}.\n` +
      'Install a current release from https://nodejs.org, then run this again.',
  );
}
