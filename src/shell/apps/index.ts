import type { App } from './app';
import { compareApp } from './compare';
import { filesApp } from './files';
import { missionsApp } from './missions';
import { previewApp } from './preview';
import { replayApp } from './replay';
import { settingsApp } from './settings';

/** In the order of the dock. */
export const APPS: readonly App[] = [
  missionsApp,
  filesApp,
  settingsApp,
  previewApp,
  replayApp,
  compareApp,
];

export function findApp(id: string | undefined): App | undefined {
  return APPS.find((app) => app.id === id);
}
