import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findSystemChromium } from './chromium.js';
import { isInstalled } from './dependencies.js';
import { checkNodeVersion } from './node-version.js';
import { fingerprintSources } from './site.js';
import { makeFolder } from './testing/folder';

test.each(['18.20.4', '20.9.0', '21.7.3', '22.11.0'])('Node %s is refused', (version) => {
  expect(() => checkNodeVersion(version)).toThrow(`This is Node ${version}`);
});

test.each(['20.19.0', '22.12.0', '24.0.0'])('Node %s is accepted', (version) => {
  expect(() => checkNodeVersion(version)).not.toThrow();
});

test('an install is due when it is absent, unfinished, damaged or behind the lock file', () => {
  const lock = (packages) => JSON.stringify({ packages });
  const tool = { 'node_modules/tool': { version: '1.0.0' } };
  const wanted = { 'package-lock.json': lock({ '': {}, ...tool, other: { optional: true } }) };
  const content = { 'node_modules/tool/index.js': '' };
  const record = { 'node_modules/.package-lock.json': lock(tool) };
  const upgraded = { 'package-lock.json': lock({ 'node_modules/tool': { version: '1.0.1' } }) };
  const added = { 'package-lock.json': lock({ ...tool, 'node_modules/new': {} }) };

  expect(isInstalled(makeFolder({ ...wanted, ...content, ...record }))).toBe(true);
  expect(isInstalled(makeFolder(wanted))).toBe(false);
  expect(isInstalled(makeFolder({ ...wanted, ...content }))).toBe(false);
  expect(isInstalled(makeFolder({ ...wanted, ...record }))).toBe(false);
  expect(isInstalled(makeFolder({ ...upgraded, ...content, ...record }))).toBe(false);
  expect(isInstalled(makeFolder({ ...added, ...content, ...record }))).toBe(false);
});

test('a build is due after a source is edited or renamed, and not after other changes', () => {
  const fingerprint = (files) => fingerprintSources(makeFolder(files));
  const original = fingerprint({ 'src/shell/a.ts': 'one' });
  expect(fingerprint({ 'src/shell/a.ts': 'one', 'README.md': 'new' })).toBe(original);
  expect(fingerprint({ 'src/shell/a.ts': 'two' })).not.toBe(original);
  expect(fingerprint({ 'src/shell/b.ts': 'one' })).not.toBe(original);
});

describe.skipIf(process.platform === 'win32')('finding Chromium', () => {
  const programs = {
    'stub/chromium': '#!/bin/sh\nexit 1',
    'real/google-chrome': '#!/bin/sh\nexit 0',
    'my browser': '#!/bin/sh\nexit 0',
  };

  test('takes the setting first, then a program on PATH that runs', () => {
    const root = makeFolder(programs);
    const PATH = ['missing', 'stub', 'real'].map((name) => join(root, name)).join(delimiter);
    const setting = join(root, 'my browser');
    expect(findSystemChromium({ PATH, ATRIUM_CHROMIUM: setting })).toBe(setting);
    expect(findSystemChromium({ PATH })).toBe(join(root, 'real/google-chrome'));
    expect(findSystemChromium({ PATH: join(root, 'stub') })).toBeUndefined();
  });

  test('refuses a wrong setting instead of using another browser', () => {
    const root = makeFolder(programs);
    const environment = { PATH: join(root, 'real'), ATRIUM_CHROMIUM: join(root, 'typo') };
    expect(() => findSystemChromium(environment)).toThrow('not a program that runs');
  });
});
