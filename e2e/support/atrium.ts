import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import type { MissionResult } from '../../src/core/kernel-api';

const DATASETS = new URL('../../node_modules/vega-datasets/data/', import.meta.url);

/** Bounds the wait on an Approve button that went away between being seen and being clicked. */
const CLICK_TIMEOUT_MS = 5000;

/** A file of the vega-datasets package, such as `seattle-weather.csv`. */
export function readDataset(name: string): Promise<Buffer> {
  return readFile(new URL(name, DATASETS));
}

/** Drives one tab through the public contracts: `window.atrium` and the accessible names. */
export class Atrium {
  private constructor(readonly page: Page) {}

  static async open(page: Page): Promise<Atrium> {
    const atrium = new Atrium(page);
    await page.goto('./');
    await atrium.ready();
    return atrium;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async addDataset(name: string, path = name): Promise<void> {
    await this.writeFile(path, await readDataset(name));
  }

  async writeFile(path: string, content: string | Uint8Array): Promise<void> {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    await this.page.evaluate((file) => window.atrium.files.write(file.path, file.bytes), {
      path,
      bytes: new Uint8Array(bytes),
    });
  }

  async readBytes(path: string): Promise<Buffer> {
    return Buffer.from(await this.page.evaluate((file) => window.atrium.files.read(file), path));
  }

  async readText(path: string): Promise<string> {
    return (await this.readBytes(path)).toString('utf8');
  }

  async listNames(folder: string): Promise<string[]> {
    const entries = await this.page.evaluate((path) => window.atrium.files.list(path), folder);
    return entries.map(({ name }) => name);
  }

  /** Types a goal as a person does, and gives the id of the mission that starts. */
  async ask(goal: string): Promise<string> {
    const before = await this.newestMission();
    const input = this.page.getByRole('textbox', { name: 'Ask Atrium' });
    await input.fill(goal);
    await input.press('Enter');
    await expect.poll(() => this.newestMission(), 'a mission starts').not.toBe(before);
    return this.newestMission();
  }

  /** Answers nothing on the way. */
  wait(mission: string): Promise<MissionResult> {
    return this.page.evaluate((id) => window.atrium.missions.wait(id), mission);
  }

  /** Waits for the mission's end, clicking each "Approve" that appears. */
  async approveUntilDone(mission: string): Promise<MissionResult> {
    const approve = this.page.getByRole('button', { name: 'Approve', exact: true }).first();
    const ending = this.wait(mission);
    for (;;) {
      const result = await Promise.race([ending, approve.waitFor()]);
      if (result) return result;
      await approve.click({ timeout: CLICK_TIMEOUT_MS }).catch((error: Error) => {
        if (error.name !== 'TimeoutError') throw error;
      });
    }
  }

  /** Asks, approves everything, and gives the result. */
  async run(goal: string): Promise<MissionResult & { id: string }> {
    const id = await this.ask(goal);
    return { id, ...(await this.approveUntilDone(id)) };
  }

  private async ready(): Promise<void> {
    await this.page.waitForFunction(() => 'atrium' in window);
    await this.page.evaluate(() => window.atrium.ready);
  }

  /** Empty when there is none. */
  private newestMission(): Promise<string> {
    return this.page.evaluate(async () => (await window.atrium.missions.list())[0]?.id ?? '');
  }
}
