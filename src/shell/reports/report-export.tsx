import type { ReactNode } from 'react';

export interface ReportExportProps {
  path: string;
  hash: string;
  /** The content of the file at an absolute path, among the files that the report is shown with. */
  hashOf(path: string): string | undefined;
}

export function ReportExport(_props: ReportExportProps): ReactNode {
  return null;
}
