import { Refusal } from '../core/errors';
import { KEYS } from './keys';
import type { Store } from './store';

const FORMAT_VERSION = 1;

/** Makes this kernel the store's only writer: from now on, any earlier one's writes fail. */
export async function takeLease(store: Store): Promise<Store> {
  const format = (await store.get<number>(KEYS.format)) ?? FORMAT_VERSION;
  if (format > FORMAT_VERSION) {
    throw new Refusal(
      'This workspace was saved by a newer Atrium. It has been left as it is: update Atrium to open it.',
    );
  }
  const epoch = ((await store.get<number>(KEYS.epoch)) ?? 0) + 1;
  await store.write([
    [KEYS.format, FORMAT_VERSION],
    [KEYS.epoch, epoch],
  ]);
  return { ...store, write: (writes) => store.write(writes, [KEYS.epoch, epoch]) };
}
