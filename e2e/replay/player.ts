import type { Locator, Page } from '@playwright/test';
import type { AtriumEvent } from '../../src/core/schemas/events';
import { KEYS, ordinal } from '../../src/storage/keys';
import { readAllStored } from '../providers/stored';
import { type Atrium, expect } from '../support';

export function playerOf(page: Page) {
  const window = page.getByRole('dialog', { name: 'Replay' });
  const region = (name: string): Locator => window.getByRole('region', { name, exact: true });
  const playback = region('Playback');
  const slider = playback.getByRole('slider', { name: 'Position' });
  return {
    window,
    slider,
    graph: region('Steps'),
    conversation: region('Conversation'),
    files: region('Files'),
    playback,
    line: playback.getByRole('status'),
    button: (name: string): Locator => playback.getByRole('button', { name, exact: true }),
    expectAt: (seq: number) =>
      expect(slider).toHaveAttribute('aria-valuetext', new RegExp(`^Event ${seq} of`)),
    /** By keyboard, one event at a time from the first. */
    async stepTo(seq: number): Promise<void> {
      await slider.press('Home');
      for (let at = 1; at < seq; at++) await page.keyboard.press('ArrowRight');
      await this.expectAt(seq);
    },
  };
}

/** Of the newest mission. */
export async function openReplay(page: Page) {
  const missions = page.getByRole('dialog', { name: 'Missions' });
  if (!(await missions.isVisible())) {
    await page
      .getByRole('toolbar', { name: 'Dock' })
      .getByRole('button', { name: 'Missions' })
      .click();
  }
  await missions.getByRole('button', { name: 'Replay' }).click();
  return playerOf(page);
}

/** All that is stored, but for the places of the windows. */
export async function readWorkspace(page: Page): Promise<string> {
  await page.evaluate(() => localStorage.clear());
  return readAllStored(page);
}

/** Gives a function that lists the kinds of request that the page has sent the kernel since. */
export async function watchRequests(page: Page): Promise<() => Promise<string[]>> {
  const names = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const { postMessage } = BroadcastChannel.prototype;
    BroadcastChannel.prototype.postMessage = function (message) {
      if (message.type === 'APPLY') seen.add(message.argumentList[1].value);
      postMessage.call(this, message);
    };
    return seen;
  });
  return () => names.evaluate((seen) => [...seen].sort());
}

/** Stores events as the mission `m`, past every check of an import, and reloads into its replay. */
export async function replayEvents(atrium: Atrium, events: AtriumEvent[]) {
  const records = events.map((event) => [KEYS.events(event.stream) + ordinal(event.seq), event]);
  await atrium.page.evaluate(async (json) => {
    const opening = indexedDB.open('atrium:/');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction('records', 'readwrite');
    for (const [key, event] of JSON.parse(json)) transaction.objectStore('records').put(event, key);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    const windows = [{ id: 1, app: 'replay', subject: 'm', placement: null, cascade: 0, order: 1 }];
    localStorage.setItem('atrium:/:windows', JSON.stringify({ state: { windows }, version: 1 }));
  }, JSON.stringify(records));
  await atrium.reload();
  return playerOf(atrium.page);
}
