import { Settings } from 'lucide-react';
import { lazy } from 'react';
import type { App } from '../app';

export const settingsApp: App = {
  id: 'settings',
  name: 'Settings',
  icon: Settings,
  color: '#6b7785',
  size: { width: 760, height: 760 },
  anchor: { x: 0.6, y: 0.3 },
  View: lazy(() => import('./settings')),
};
