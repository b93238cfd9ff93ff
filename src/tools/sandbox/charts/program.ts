import { displayPath } from '../../../core/paths';
import type { JobRunner, ProgramHost } from '../../../core/sandbox';
import { readSource } from '../tables/read-source';
import { barChart } from './bars';
import { alignCategories } from './category-order';
import { checkPlot } from './checks';
import { finishSvg } from './document';
import type { ChartJob, ChartKind, ChartReply } from './job';
import { lineChart, scatterChart } from './lines';
import { pieChart } from './pie';
import { extractPlot, type Plot } from './plot';
import { type Drawing, renderSvg } from './render';

const DRAWERS: Record<ChartKind, (plot: Plot) => Drawing> = {
  bar: barChart,
  line: lineChart,
  area: lineChart,
  scatter: scatterChart,
  pie: pieChart,
};

export async function start(host: ProgramHost): Promise<JobRunner> {
  return (job) => drawChart(job as ChartJob, host);
}

async function drawChart(job: ChartJob, host: ProgramHost): Promise<ChartReply> {
  const table = await readSource(job.source, host);
  const plot = extractPlot(table, job);
  checkPlot(plot);
  const drawn = await renderSvg(DRAWERS[plot.kind](alignCategories(plot)), job.title, plot.notes);
  const notes = [...plot.notes, ...table.notes];
  const source = displayPath(job.source.path) + (table.sheet === null ? '' : `#${table.sheet}`);
  const subject = `${plot.y.name} by ${plot.x.name}${plot.series ? ` and ${plot.series.name}` : ''}`;
  const description = [
    `This ${plot.kind} chart shows ${subject}.`,
    `Source: ${source} (SHA-256 ${job.source.hash}).`,
    ...notes,
  ].join(' ');
  return { svg: finishSvg(drawn, job.title, description), pointCount: plot.points.length, notes };
}
