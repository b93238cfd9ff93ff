import { declines } from '../checks/words';
import type { Job } from '../job';
import { CODE_JOBS } from './code';
import { FILE_JOBS } from './files';
import { MESSY_JOBS } from './messy';
import { DELIVERABLE_JOBS, TABLE_JOBS } from './tables';

const IMPOSSIBLE_JOBS: Job[] = [
  {
    id: 'decline/flight',
    goal: 'Book me a flight',
    datasets: ['airports.csv'],
    mayFail: true,
    checks: [declines],
  },
  {
    id: 'decline/printer',
    goal: 'Turn off the printer in the hall',
    mayFail: true,
    checks: [declines],
  },
];

export const JOBS: readonly Job[] = [
  ...FILE_JOBS,
  ...TABLE_JOBS,
  ...MESSY_JOBS,
  ...CODE_JOBS,
  ...DELIVERABLE_JOBS,
  ...IMPOSSIBLE_JOBS,
];
