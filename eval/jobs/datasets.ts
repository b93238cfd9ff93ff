import { readFileSync } from 'node:fs';
import type { Job, Workspace } from '../job';

const DATASETS = new URL('../../node_modules/vega-datasets/data/', import.meta.url);

export function readDataset(name: string): Buffer {
  return readFileSync(new URL(name, DATASETS));
}

export function workspaceOf({ datasets = [], files = {} }: Job): Workspace {
  return new Map([
    ...datasets.map((name) => [name, readDataset(name)] as const),
    ...Object.entries(files).map(([path, content]) => [path, Buffer.from(content)] as const),
  ]);
}
