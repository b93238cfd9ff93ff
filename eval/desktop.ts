import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Atrium } from '../e2e/support/atrium';
import type { AtriumEvent, EventOf } from '../src/core/schemas/events';
import type { Ending, Workspace } from './job';

/** Adds little to a job's time, and takes little from a model on the same cores. */
const POLL_MS = 400;

/** A click that finds no button is tried again at the next poll. */
const CLICK_TIMEOUT_MS = 5000;

/** Keeps the tab, so that a local model stays loaded. */
export async function startAfresh(
  atrium: Atrium,
  folders: string[],
  files: Workspace,
): Promise<void> {
  await atrium.page.evaluate(async (starting) => {
    const call = async (tool: string, path: string): Promise<void> => {
      const { ok, text } = await window.atrium.tools.call(tool, { path });
      if (!ok) throw new Error(text);
    };
    for (const { name } of await window.atrium.files.list('~')) await call('delete', `~/${name}`);
    for (const folder of starting) await call('make_dir', folder);
  }, folders);
  const button = atrium.page.getByRole('button', { name: 'New conversation' });
  if (await button.isEnabled()) await button.click();
  for (const [path, bytes] of files) await atrium.writeFile(path, bytes);
}

export async function readWorkspace(page: Page): Promise<Workspace> {
  const files = await page.evaluate(async () => {
    const found: [string, Uint8Array][] = [];
    const folders = [''];
    for (const folder of folders) {
      for (const { name, kind } of await window.atrium.files.list(`~/${folder}`)) {
        if (kind === 'folder') folders.push(`${folder}${name}/`);
        else found.push([folder + name, await window.atrium.files.read(`~/${folder}${name}`)]);
      }
    }
    return found;
  });
  return new Map(files);
}

export function readEvents(page: Page, mission: string): Promise<AtriumEvent[]> {
  return page.evaluate<AtriumEvent[], string>((id) => window.atrium.missions.events(id), mission);
}

/** Approves plans and changes. It rejects what would leave the workspace, which no job needs. */
export async function attend(page: Page, mission: string, deadline: number): Promise<Ending> {
  const stop = async (ending: Ending): Promise<Ending> => {
    await page.evaluate((id) => window.atrium.missions.stop(id), mission);
    return ending;
  };
  for (;;) {
    const events = await readEvents(page, mission);
    const end = events.find((event) => event.type === 'mission.done');
    if (end) return end.status;
    const waiting = unanswered(events).map(({ subject }) => subject.kind);
    if (waiting.includes('question')) return stop('asked');
    if (waiting.includes('pause')) return stop('paused');
    if (Date.now() > deadline) return stop('timed out');
    if (waiting.length > 0) await click(page, waiting.includes('outside') ? 'Reject' : 'Approve');
    await sleep(POLL_MS);
  }
}

function unanswered(events: AtriumEvent[]): EventOf<'approval.request'>[] {
  const answers = events.filter((event) => event.type === 'approval.answer');
  return events
    .filter((event) => event.type === 'approval.request')
    .filter(({ approval }) => !answers.some((answer) => answer.approval === approval));
}

async function click(page: Page, name: string): Promise<void> {
  const button = page.getByRole('button', { name, exact: true }).first();
  await button.click({ timeout: CLICK_TIMEOUT_MS }).catch((error: Error) => {
    if (error.name !== 'TimeoutError') throw error;
  });
}
