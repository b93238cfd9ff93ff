import { FileCode, FileOutput, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { attempt } from '../state/notices';
import { Menu } from '../ui/menu';
import type { ReportSource } from './actions';

export function ReportExport(report: ReportSource): ReactNode {
  const run = (action: 'saveReport' | 'printReport') => (): void =>
    attempt(import('./actions').then((actions) => actions[action](report)));
  return (
    <Menu
      label="Export report"
      icon={FileOutput}
      items={[
        { label: 'Save as one HTML file', icon: FileCode, run: run('saveReport') },
        { label: 'Print or save as PDF', icon: Printer, run: run('printReport') },
      ]}
    />
  );
}
