export interface Stacked {
  height: number;
  /** Where its middle would like to be. */
  middle: number;
}

/** The tops that keep the items in order, apart and within `room`, and move them least (pooling of adjacent violators). */
export function stack(items: readonly Stacked[], gap: number, room: number): number[] {
  const pools: { shift: number; offsets: number[] }[] = [];
  let offset = 0;
  for (const { height, middle } of items) {
    const pool = { shift: middle - height / 2 - offset, offsets: [offset] };
    offset += height + gap;
    for (let last = pools.at(-1); last && last.shift > pool.shift; last = pools.at(-1)) {
      const total = last.shift * last.offsets.length + pool.shift * pool.offsets.length;
      pool.offsets = [...last.offsets, ...pool.offsets];
      pool.shift = total / pool.offsets.length;
      pools.pop();
    }
    pools.push(pool);
  }
  const slack = room - (offset - gap);
  return pools.flatMap(({ shift, offsets }) =>
    offsets.map((own) => own + Math.max(0, Math.min(shift, slack))),
  );
}
