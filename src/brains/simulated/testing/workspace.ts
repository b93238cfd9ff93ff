import { readFileSync } from 'node:fs';
import { parseLink } from '../../../core/links';
import type { MissionState } from '../../../core/mission/state';
import { createHarness, type Harness } from '../../../kernel/testing/harness';

export function dataset(name: string): Buffer {
  return readFileSync(
    new URL(`../../../../node_modules/vega-datasets/data/${name}`, import.meta.url),
  );
}

export function datasets(...names: string[]): Record<string, Uint8Array> {
  return Object.fromEntries(names.map((name) => [name, new Uint8Array(dataset(name))]));
}

/** Made-up orders. Tests work out the right answers from these objects, never through SQL. */
export const ORDERS = Array.from({ length: 240 }, (_, index) => {
  const units = 1 + ((index * 7) % 11);
  const price = [4.5, 19.99, 120, 7.25, 64][index % 5] as number;
  return {
    id: 1001 + index,
    date: new Date(Date.UTC(2023, 0, 1 + index * 3)).toISOString().slice(0, 10),
    customer: ["O'Neil Ltd", 'Acme', 'Birch & Co', 'Delta Foods', 'Elm Works', 'Fjord AS', 'Gale'][
      index % 7
    ] as string,
    region: ['North', 'South', 'East', 'West'][(index * index + (index >> 2)) % 4] as string,
    product: ['Pen', 'Desk Lamp', 'Chair', 'Notebook', 'Shelf'][index % 5] as string,
    units,
    price,
    revenue: Math.round(units * price * 100) / 100,
    status: index % 9 === 0 ? 'Cancelled' : index % 4 === 0 ? 'Open' : 'Shipped',
    discount: index % 6 === 0 ? null : index % 3,
    paid: index % 10 < 7,
  };
});

export const ORDERS_CSV = [
  'Order ID,Order Date,Customer Name,Region,Product,Units,UnitPrice,Revenue (USD),Status,discount_pct,Paid',
  ...ORDERS.map((order) => Object.values({ ...order, paid: order.paid ? 'Yes' : 'No' }).join(',')),
].join('\n');

export function openWorkspace(files: Record<string, string | Uint8Array>): Promise<Harness> {
  return createHarness({ files });
}

/** Runs a goal in a conversation of its own. */
export async function ask(
  harness: Harness,
  ...run: Parameters<Harness['run']>
): Promise<MissionState> {
  await harness.startConversation();
  return harness.run(...run);
}

/** The body of the answer's first table, as plain cells. */
export function rowsOf(answer: string): string[][] {
  const table = answer.split('\n\n').find((part) => part.startsWith('| ')) ?? '';
  return table
    .split('\n')
    .slice(2)
    .map((line) => line.slice(2, -2).split(' | '));
}

export function leadOf(answer: string): string {
  return answer.split('\n', 1).join('');
}

/** The goals that an answer offers as links. */
export function linksOf(answer: string): string[] {
  return [...answer.matchAll(/\]\((atrium:[^)]+)\)/g)].flatMap(([, href = '']) => {
    const link = parseLink(href);
    return link?.kind === 'suggest' ? link.goal : [];
  });
}

export function money(value: number): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}
