import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeBrain } from '../../src/core/brain';
import { createHarness } from '../../src/kernel/testing/harness';
import { SCENES } from './scenes';

const FOLDER = new URL('../../public/demos/', import.meta.url);
const index = JSON.parse(readFileSync(new URL('index.json', FOLDER), 'utf8'));

test('the index lists the three demos, and nothing else ships', () => {
  const files = index.map(({ file }) => file);
  expect(files).toEqual(SCENES.map(({ id }) => `${id}.atrium`));
  expect(readdirSync(FOLDER).sort()).toEqual([...files, 'index.json'].sort());
});

test.each(index)('$file opens whole, and names the brain that made it', async ({ file, brain }) => {
  const harness = await createHarness({ tools: [] });
  const id = await harness.visitMission(readFileSync(new URL(file, FOLDER)));
  const state = await harness.until(id, ({ isImported }) => isImported);
  expect(state).toMatchObject({ status: 'done', history: [] });
  expect(describeBrain(state.brain).name).toBe(brain);
  expect((await harness.describeImport(id)).lackingFiles).toEqual([]);
});
