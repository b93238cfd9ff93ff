import { Bird, CloudSun, type LucideIcon, Plane } from 'lucide-react';
import { Refusal } from '../../core/errors';
import { HOME, nameOf } from '../../core/paths';
import { warmUp } from '../state/draft';
import { kernel } from '../state/kernel';
import { selectFiles } from '../transfer/selection';
import { upload } from '../transfer/upload';

export interface Sample {
  /** Its name in `public/samples`. */
  file: string;
  icon: LucideIcon;
  about: string;
  goal(file: string): string;
}

export const SAMPLES: readonly Sample[] = [
  {
    file: 'seattle-weather.csv',
    icon: CloudSun,
    about: 'Four years of daily weather',
    goal: (file) => `Analyze ${file} and write a report`,
  },
  {
    file: 'penguins.json',
    icon: Bird,
    about: 'Antarctic field measurements',
    goal: (file) => `Average body mass per species in ${file}, with a chart`,
  },
  {
    file: 'airports.csv',
    icon: Plane,
    about: 'Airports of the United States',
    goal: (file) => `Top 10 states by number of airports in ${file}, with a chart`,
  },
];

export function sampleAddress(file: string): string {
  return `${import.meta.env.BASE_URL}samples/${file}`;
}

export async function startSample({ file, goal }: Sample): Promise<void> {
  warmUp();
  const response = await fetch(sampleAddress(file)).catch(() => null);
  if (!response?.ok)
    throw new Refusal(`${file} could not be loaded. Check your connection and try again.`);
  const paths = await upload(selectFiles([new File([await response.blob()], file)]), HOME);
  // The sample gets another name when the person has a different file of that name.
  await kernel.startMission(goal(nameOf(paths[0] ?? file)), paths);
}
