/** What the details show. Null is the whole mission. */
export type Selection = { plan: string; step: string } | 'orchestrator' | null;

export function isSameSelection(left: Selection, right: Selection): boolean {
  if (typeof left === 'string' || typeof right === 'string') return left === right;
  return left?.plan === right?.plan && left?.step === right?.step;
}
