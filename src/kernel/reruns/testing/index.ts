import * as XLSX from '@e965/xlsx';
import { dataset } from '../../../brains/simulated/testing/workspace';
import type { RerunChoices } from '../../../core/requests/reruns';
import type { Harness } from '../../testing/harness';

/** Made-up sales of one month of 2025. Tests work out the right answers from these objects. */
export function sales(month: number) {
  const days = new Date(Date.UTC(2025, month, 0)).getUTCDate();
  return Array.from({ length: days * 2 }, (_, index) => ({
    date: new Date(Date.UTC(2025, month - 1, 1 + (index >> 1))).toISOString().slice(0, 10),
    region: ['North', 'South', 'East'][index % 3] as string,
    customer: ['Acme', "O'Brien", 'Birch & Co', 'Delta'][index % 4] as string,
    units: 1 + ((index * month) % 7),
    revenue: 20.25 + ((index * index * month * 13) % 311),
  }));
}

export function salesCsv(...months: number[]): string {
  const lines = months.flatMap(sales).map((row) => Object.values(row).join(','));
  return ['date,region,customer,units,revenue', ...lines].join('\n');
}

/** As a German spreadsheet saves it. */
export function withDecimalCommas(csv: string): string {
  return csv.replaceAll(',', ';').replace(/(?<=\d)\.(?=\d)/g, ',');
}

export function salesWorkbook(...sheets: [name: string, month: number][]): Uint8Array {
  const book = XLSX.utils.book_new();
  for (const [name, month] of sheets)
    XLSX.utils.book_append_sheet(book, XLSX.utils.json_to_sheet(sales(month)), name);
  return new Uint8Array(XLSX.write(book, { type: 'array', bookType: 'xlsx' }));
}

export function revenueIn(month: number): number {
  return sales(month).reduce((sum, { revenue }) => sum + revenue, 0);
}

export function totalOf(month: number, value: string): number {
  return sales(month)
    .filter(({ region, customer }) => region === value || customer === value)
    .reduce((sum, { revenue }) => sum + revenue, 0);
}

export function weatherIn(year: number): string {
  const lines = dataset('seattle-weather.csv').toString().trim().split('\n');
  return lines.filter((line, index) => index === 0 || line.startsWith(String(year))).join('\n');
}

export function weatherRows(year: number) {
  return weatherIn(year)
    .split('\n')
    .slice(1)
    .map((line) => line.split(','))
    .map((cells) => ({ precipitation: Number(cells[1]), weather: cells[5] }));
}

/** Presses Run again, makes these changes, and presses Run. */
export async function runAgain(harness: Harness, mission: string, choices: RerunChoices = {}) {
  const { inputs, parameters } = await harness.describeRerun(mission, choices);
  return harness.finish(
    await harness.rerunMission(mission, {
      ...choices,
      inputs: Object.fromEntries(inputs.map(({ was, value }) => [was, value])),
      parameters: Object.fromEntries(parameters.map(({ id, value }) => [id, value])),
    }),
  );
}
