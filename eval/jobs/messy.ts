// One clean table, saved as people really save it. Each form must give the clean table's answer.

import * as XLSX from '@e965/xlsx';
import { statesFigure, statesGroups } from '../checks/figures';
import type { Job } from '../job';
import answers from './answers.json';
import { readDataset } from './datasets';

type Row = (string | number)[];

const HEADER: Row = ['Date', 'Source', 'Generation'];

const ROWS = readDataset('iowa-electricity.csv')
  .toString()
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => line.split(','))
  .map(([date = '', source = '', amount]) => [date, source, Number(amount)] as const);

function delimited(rows: readonly (readonly (string | number)[])[], separator: string): string {
  return rows.map((row) => `${row.join(separator)}\r\n`).join('');
}

function inGermanStyle(): string {
  const rows = ROWS.map(([date, source, amount]) => [
    date.split('-').reverse().join('.'),
    source,
    amount.toLocaleString('de-DE', { minimumFractionDigits: 2 }),
  ]);
  return `\uFEFF${delimited([HEADER, ...rows], ';')}`;
}

function withTitleAndTotal(): string {
  const rows = ROWS.map(([date, source, amount]) => [
    date,
    source,
    `"${amount.toLocaleString('en-US')}"`,
  ]);
  const total = ['Total', '', `"${answers.generation.toLocaleString('en-US')}"`];
  return delimited([['Electricity in Iowa'], [], HEADER, ...rows, total], ',');
}

function onSecondSheet(): Uint8Array {
  const book = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet([['Electricity in Iowa']]), 'Cover');
  const rows = [HEADER, ...ROWS.map((row) => [...row])];
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), 'Data');
  return new Uint8Array(XLSX.write(book, { type: 'array', bookType: 'xlsx' }));
}

export const MESSY_JOBS: Job[] = [
  {
    id: 'messy/decimal-commas',
    goal: 'Total generation by source in strom.csv',
    files: { 'strom.csv': inGermanStyle() },
    checks: [statesGroups(answers.generationBySource)],
  },
  {
    id: 'messy/total-row',
    goal: 'What is the sum of Generation in export.csv?',
    files: { 'export.csv': withTitleAndTotal() },
    checks: [statesFigure(answers.generation)],
  },
  {
    id: 'messy/utf-16',
    goal: 'How much generation came from Renewables in power.tsv, in total?',
    files: { 'power.tsv': Buffer.from(`\uFEFF${delimited([HEADER, ...ROWS], '\t')}`, 'utf16le') },
    checks: [statesFigure(answers.generationBySource.Renewables)],
  },
  {
    id: 'messy/second-sheet',
    goal: 'Total generation by source in energy.xlsx',
    files: { 'energy.xlsx': onSecondSheet() },
    checks: [statesGroups(answers.generationBySource)],
  },
];
