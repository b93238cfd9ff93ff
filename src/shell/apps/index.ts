import type { App } from './app';
import { filesApp } from './files';
import { missionsApp } from './missions';
import { previewApp } from './preview';
import { settingsApp } from './settings';

/** In the order of the dock. */
export const APPS: readonly App[] = [missionsApp, filesApp, settingsApp, previewApp];

export function findApp(id: string | undefined): App | undefined {
  return APPS.find((app) => app.id === id);
}
