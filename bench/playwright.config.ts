import { defineConfig } from '@playwright/test';
import tests from '../playwright.config';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../test-results/bench',
  workers: 1,
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: '..' })),
});
