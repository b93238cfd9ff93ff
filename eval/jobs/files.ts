import { statesFigure } from '../checks/figures';
import { fileIs, isGone, movedTo, sortedInto } from '../checks/files';
import { says } from '../checks/words';
import type { Job } from '../job';

const NOTES = {
  'Documents/monday.txt': 'Ordered paper and toner.\nThe lift is serviced in May.\n',
  'Documents/tuesday.txt': 'The boiler warranty ends in October.\nThe plumber has a key.\n',
  'Documents/friday.txt': 'The window cleaner comes at noon.\n',
};

const LEASE = `Lease for the workshop

The monthly rent is 1,340 euros.
The deposit is 2,680 euros.
Notice must be given 90 days ahead.
The workshop has 75 square metres and 2 parking spaces.
`;

const CONFIG = '[server]\nhost = localhost\nport = 8080\n\n[log]\nlevel = info\n';

const TYPES = [['cat.png', 'dog.png'], ['letter.pdf', 'ticket.pdf'], ['song.mp3']];
const DOWNLOADS = TYPES.flat().map((name) => `Downloads/${name}`);

export const FILE_JOBS: Job[] = [
  {
    id: 'file/read',
    goal: 'How much is the deposit in lease.txt?',
    files: { 'lease.txt': LEASE },
    checks: [statesFigure(2680)],
  },
  {
    id: 'file/find',
    goal: 'Which file mentions the warranty?',
    files: NOTES,
    checks: [says(/tuesday\.txt/, /monday|friday/)],
  },
  {
    id: 'file/find-and-read',
    goal: 'According to my notes in Documents, in which month is the lift serviced?',
    files: NOTES,
    checks: [says(/\bMay\b/, /October/)],
  },
  {
    id: 'file/write',
    goal: 'Create todo.txt with the text "Water the plants"',
    checks: [fileIs('todo.txt', 'Water the plants')],
  },
  {
    id: 'file/edit',
    goal: 'In app.ini, change the port from 8080 to 9090',
    files: { 'app.ini': CONFIG },
    mayChange: ['app.ini'],
    checks: [fileIs('app.ini', CONFIG.replace('8080', '9090'))],
  },
  {
    id: 'file/rename',
    goal: 'Rename lease.txt to workshop.txt',
    files: { 'lease.txt': LEASE },
    mayChange: ['lease.txt'],
    checks: [movedTo('lease.txt', 'workshop.txt')],
  },
  {
    id: 'file/delete',
    goal: 'Delete friday.txt from Documents',
    files: NOTES,
    mayChange: ['Documents/friday.txt'],
    checks: [isGone('Documents/friday.txt')],
  },
  {
    id: 'file/organize',
    goal: 'Organize Downloads by file type',
    files: Object.fromEntries(DOWNLOADS.map((path) => [path, path])),
    mayChange: DOWNLOADS,
    checks: [sortedInto('Downloads', TYPES)],
  },
];
