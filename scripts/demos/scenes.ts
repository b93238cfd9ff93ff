export interface Scene {
  /** Names its file in `public/demos`. */
  id: string;
  title: string;
  goal: string;
  /** Each path in the workspace, with the file of this project that is put there. */
  files: Record<string, string>;
}

const WEATHER = 'public/samples/seattle-weather.csv';
const PENGUINS = 'public/samples/penguins.json';
const CONTACTS = 'scripts/demos/inputs/contacts.csv';
const TIDY = 'scripts/demos/inputs/tidy_contacts.py';

export const SCENES: readonly Scene[] = [
  {
    id: 'weather-report',
    title: 'Agents build a report in parallel',
    goal: 'Analyze seattle-weather.csv and write a report',
    files: { 'seattle-weather.csv': WEATHER },
  },
  {
    id: 'tidy-contacts',
    title: 'A script’s edit, shown as a diff',
    goal: 'Run tidy_contacts.py',
    files: { 'contacts.csv': CONTACTS, 'tidy_contacts.py': TIDY },
  },
  {
    id: 'organize-downloads',
    title: 'A folder sorted in one step',
    goal: 'Organize Downloads by file type',
    files: {
      'Downloads/contacts.csv': CONTACTS,
      'Downloads/credits.txt': 'public/samples/CREDITS.txt',
      'Downloads/licence.txt': 'LICENSE',
      'Downloads/logo.svg': 'public/favicon.svg',
      'Downloads/penguins.json': PENGUINS,
      'Downloads/seattle-weather.csv': WEATHER,
      'Downloads/tidy_contacts.py': TIDY,
    },
  },
];
