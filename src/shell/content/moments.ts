const timeFormat = new Intl.DateTimeFormat([], { timeStyle: 'short' });
const dateFormat = new Intl.DateTimeFormat([], { dateStyle: 'medium' });

/** The time for a moment of today, and the date for any other. */
export function formatMoment(moment: number): string {
  const date = dateFormat.format(moment);
  return date === dateFormat.format(Date.now()) ? `Today, ${timeFormat.format(moment)}` : date;
}
