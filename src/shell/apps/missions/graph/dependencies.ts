import type { Step } from '../../../../core/schemas/plan';

/** Each step's id → the ids that it needs. A step comes after all that it needs. */
export type Needs = ReadonlyMap<string, readonly string[]>;

/**
 * Leaves out each dependency that another one implies. The runtime refuses cycles and unknown ids,
 * but a mission file can hold anything, so those are left out too.
 */
export function directNeeds(steps: readonly Step[]): Needs {
  const declared = new Map(steps.map(({ id, depends_on }) => [id, new Set(depends_on)]));
  const entered = new Set<string>();
  const sets = new Map<string, { own: bigint; ancestors: bigint }>();
  const needs = new Map<string, string[]>();

  function visit(id: string): void {
    const wanted = declared.get(id);
    if (!wanted || entered.has(id)) return;
    entered.add(id);
    for (const need of wanted) visit(need);
    const known = [...wanted].flatMap((need) => {
      const set = sets.get(need);
      return set ? [{ need, ...set }] : [];
    });
    const implied = known.reduce((all, { ancestors }) => all | ancestors, 0n);
    const direct = known.filter(({ own }) => (implied & own) === 0n);
    const ancestors = direct.reduce((all, { own }) => all | own, implied);
    sets.set(id, { own: 1n << BigInt(sets.size), ancestors });
    needs.set(
      id,
      direct.map(({ need }) => need),
    );
  }

  for (const { id } of steps) visit(id);
  return needs;
}

/** The step, and all that it builds on. */
export function ancestryOf(needs: Needs, id: string | null): Set<string> {
  const ancestry = new Set(id === null ? [] : [id]);
  for (const member of ancestry) for (const need of needs.get(member) ?? []) ancestry.add(need);
  return ancestry;
}

export function dependentsOf(needs: Needs): Needs {
  const dependents = new Map([...needs.keys()].map((id): [string, string[]] => [id, []]));
  for (const [id, all] of needs) for (const need of all) dependents.get(need)?.push(id);
  return dependents;
}
