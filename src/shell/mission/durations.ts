const UNITS = [
  { name: 'd', seconds: 86_400 },
  { name: 'h', seconds: 3600 },
  { name: 'min', seconds: 60 },
  { name: 's', seconds: 1 },
];

/** "40 ms", "3.2 s", "2 min 5 s": never more than two units. */
export function formatDuration(milliseconds: number): string {
  const rounded = Math.max(0, Math.round(milliseconds));
  if (rounded < 1000) return `${rounded} ms`;
  if (rounded < 10_000) return `${Math.round(rounded / 100) / 10} s`;
  const total = Math.round(rounded / 1000);
  const largest = UNITS.findIndex(({ seconds }) => total >= seconds);
  return UNITS.slice(largest, largest + 2)
    .map(({ name, seconds }, index, [first]) => ({
      name,
      count: Math.floor((index === 0 || !first ? total : total % first.seconds) / seconds),
    }))
    .filter(({ count }) => count > 0)
    .map(({ count, name }) => `${count} ${name}`)
    .join(' ');
}
