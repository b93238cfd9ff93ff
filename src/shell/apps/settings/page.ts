import type { Settings } from '../../../core/schemas/settings';

export interface PageProps {
  settings: Settings;
}
