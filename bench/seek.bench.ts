import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { build } from 'vite';
import { SHAPES } from '../src/core/replay/testing/logs';
import type { Times } from './seek/measure';

const EVENTS = 100_000;
const SEEKS = 1000;
const TARGET_MS = 50;

async function bundle(): Promise<string> {
  const entry = fileURLToPath(new URL('seek/measure.ts', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, lib: { entry, name: 'seek', formats: ['iife'] } },
  });
  return output[0].code;
}

function describe(times: number[]): string {
  const sorted = times.toSorted((left, right) => left - right);
  return `median ${sorted[sorted.length >> 1].toFixed(1)} ms, worst ${sorted.at(-1).toFixed(1)} ms`;
}

for (const shape of Object.keys(SHAPES)) {
  test(`Seek in 100,000 events: ${shape}`, async ({ page }) => {
    await page.addScriptTag({ content: await bundle() });
    const { pages, seeks }: Times = await page.evaluate(
      `seek.measure(${JSON.stringify(shape)}, ${EVENTS}, ${SEEKS})`,
    );
    console.log(`${shape}: seek ${describe(seeks)}; a page while opening ${describe(pages)}`);
    expect(Math.max(...seeks)).toBeLessThan(TARGET_MS);
  });
}
