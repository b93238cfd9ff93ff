const DAY_SECONDS = 24 * 60 * 60;

/** "1.25 s" within the first minute, and then "1:05", "2:01:05" and "3 d 2:01:05". */
export function formatElapsed(milliseconds: number): string {
  if (milliseconds < 60_000) return `${(Math.floor(milliseconds / 10) / 100).toFixed(2)} s`;
  const seconds = Math.floor(milliseconds / 1000);
  const days = Math.floor(seconds / DAY_SECONDS);
  const clock = new Date((seconds % DAY_SECONDS) * 1000).toISOString().slice(11, 19);
  return days > 0 ? `${days} d ${clock.replace(/^0/, '')}` : clock.replace(/^(00:)?0?/, '');
}
