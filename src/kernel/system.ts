import type { Clock } from '../core/clock';
import { createIds, type NewId } from '../core/ids';

export const systemClock: Clock = {
  now: () => Date.now(),
  after(milliseconds, callback) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
};

function randomSuffix(): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return random.toString(36).padStart(7, '0');
}

export const newSystemId: NewId = createIds(systemClock.now, randomSuffix);
