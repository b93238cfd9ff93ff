import { History } from 'lucide-react';
import { lazy } from 'react';
import type { App } from '../app';

export const replayApp: App = {
  id: 'replay',
  name: 'Replay',
  icon: History,
  color: '#d6538a',
  size: { width: 1240, height: 800 },
  anchor: { x: 0.5, y: 0.5 },
  describeDocument: () => ({ title: 'Replay', icon: History }),
  View: lazy(() => import('./replay')),
};
