/** @type {Map<number, { due: number, fire(): void }>} */
export const timers = new Map();
let timerCount = 0;

/** @type {(callback: (...args: unknown[]) => void, delay?: number, ...args: unknown[]) => number} */
export function setTimeout(callback, delay, ...args) {
  const due = Date.now() + (Number(delay) || 0);
  timers.set(++timerCount, { due, fire: () => callback(...args) });
  return timerCount;
}

/** @type {(id: number) => void} */
export function clearTimeout(id) {
  timers.delete(id);
}

/**
 * Fires the next timer if it is due. Gives the milliseconds to wait, or -1 when there is no timer.
 * @type {() => number}
 */
export function tick() {
  if (timers.size === 0) return -1;
  const [id, timer] = [...timers].reduce((first, other) =>
    other[1].due < first[1].due ? other : first,
  );
  const wait = timer.due - Date.now();
  if (wait > 0) return wait;
  timers.delete(id);
  timer.fire();
  return 0;
}
