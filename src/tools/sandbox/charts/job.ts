import type { TableSource } from '../tables/job';

export const CHART_KINDS = ['bar', 'line', 'area', 'scatter', 'pie'] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

export interface ChartJob {
  source: TableSource;
  kind: ChartKind;
  x: string;
  y: string;
  series: string | null;
  title: string;
}

export interface ChartReply {
  svg: string;
  pointCount: number;
  /** How the table was read, and which rows are not drawn. */
  notes: string[];
}
