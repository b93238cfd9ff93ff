export type NewId = () => string;

/** What the ids made at a given time start with. */
export function idPrefixAt(time: number): string {
  return time.toString(36).padStart(9, '0');
}

/** Ids that sort by when they were made. `random` tells apart those of different tabs. */
export function createIds(now: () => number, random: () => string): NewId {
  let time = 0;
  let count = 0;
  return () => {
    const present = Math.max(time, now());
    count = present === time ? count + 1 : 0;
    time = present;
    return `${idPrefixAt(time)}${count.toString(36).padStart(4, '0')}${random()}`;
  };
}
