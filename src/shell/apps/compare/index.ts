import { Columns2 } from 'lucide-react';
import { lazy } from 'react';
import type { App } from '../app';

export const compareApp: App = {
  id: 'compare',
  name: 'Compare',
  icon: Columns2,
  color: '#d9772b',
  size: { width: 1100, height: 760 },
  anchor: { x: 0.5, y: 0.5 },
  describeDocument: () => ({ title: 'Compare', icon: Columns2 }),
  View: lazy(() => import('./compare')),
};
