import {
  BookMarked,
  Cpu,
  Globe,
  HardDrive,
  Image,
  type LucideIcon,
  Package,
  ShieldCheck,
  Users,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { SettingsPage } from '../../state/navigation';
import type { PageProps } from './page';

interface Page {
  name: string;
  icon: LucideIcon;
  View: ComponentType<PageProps>;
}

export const PAGES: Record<SettingsPage, Page> = {
  brain: { name: 'Brain', icon: Cpu, View: lazy(() => import('./brain-page')) },
  agents: { name: 'Agents', icon: Users, View: lazy(() => import('./agents-page')) },
  safety: { name: 'Safety', icon: ShieldCheck, View: lazy(() => import('./safety-page')) },
  web: { name: 'Web', icon: Globe, View: lazy(() => import('./web-page')) },
  images: { name: 'Images', icon: Image, View: lazy(() => import('./images-page')) },
  memory: { name: 'Memory', icon: BookMarked, View: lazy(() => import('./memory-page')) },
  python: { name: 'Python', icon: Package, View: lazy(() => import('./python-page')) },
  storage: { name: 'Storage', icon: HardDrive, View: lazy(() => import('./storage-page')) },
};
