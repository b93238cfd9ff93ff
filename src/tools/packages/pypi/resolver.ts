// Chooses one version of each package that a requirement leads to.
//
// 1. A package that is installed, or in Pyodide's lock, keeps its version and is never looked up in the index.
// 2. Of any other, the newest release is tried first. An older one is tried only if that choice had a part in a conflict.
// 3. The conflict that is reported is the first: the one that the newest releases met.

import { satisfies } from '@renovatebot/pep440';
import { Refusal } from '../../../core/errors';
import { labelOf, type Package } from '../package';
import { admitsPython, candidatesAmong } from './candidates';
import type { Release } from './project';
import { type Requirement, requirementsFor } from './requirement';
import type { Supplier } from './supplier';
import { inspectWheel } from './wheel';

/** Each try downloads a wheel, and a release much older than these is not what was meant. */
const MAX_RELEASES_TRIED = 8;

/** Several times the dependencies of a large project. */
const MAX_TRIES = 300;

interface Need extends Requirement {
  /** The packages that led to it, the nearest first. */
  via: Package[];
}

interface Choice {
  package: Package;
  extras: string[];
}

interface State {
  needs: Need[];
  choices: ReadonlyMap<string, Choice>;
}

interface Conflict {
  need: Need;
  reason: string;
  /** Another version of one of these might avoid it. */
  culprits: string[];
}

type Outcome = Package[] | Conflict;

function namesIn({ name, via }: Need): string[] {
  return [name, ...via.map((parent) => parent.name)];
}

function conflictOver(need: Need, reason: string): Conflict {
  return { need, reason, culprits: namesIn(need) };
}

function isMetBy({ range }: Need, version: string): boolean {
  return satisfies(version, range, { prereleases: true });
}

/** Records a choice with more dependencies, and queues those. */
function withChoice(state: State, need: Need, choice: Choice, added: Requirement[]): State {
  const depends = [...new Set([...choice.package.depends, ...added.map(({ name }) => name)])];
  const chosen = { ...choice.package, depends };
  const via = [chosen, ...need.via];
  return {
    needs: [...state.needs, ...added.map((requirement) => ({ ...requirement, via }))],
    choices: new Map(state.choices).set(need.name, { ...choice, package: chosen }),
  };
}

class Resolver {
  private tries = 0;

  constructor(private readonly supplier: Supplier) {}

  async settle(state: State): Promise<Outcome> {
    const { choices } = state;
    const [need, ...needs] = state.needs;
    if (!need) return [...choices.values()].map((choice) => choice.package);
    const fixed = choices.get(need.name)?.package ?? this.supplier.stock.known.get(need.name);
    // The need stays in the queue, and comes round again for its extras.
    if (!fixed) return this.choose(need, state);
    if (!isMetBy(need, fixed.version)) return conflictOver(need, this.describeClash(fixed));
    const earlier = choices.get(need.name)?.extras ?? [];
    const extras = need.extras.filter((extra) => !earlier.includes(extra));
    const added = extras.length > 0 ? await this.addedBy(extras, fixed, need) : [];
    const choice = { package: fixed, extras: [...earlier, ...extras] };
    return this.settle(withChoice({ needs, choices }, need, choice, added));
  }

  private describeClash({ name, version, source }: Package): string {
    if (source === 'pyodide') return `cannot be had: Pyodide has only ${version}`;
    return this.supplier.stock.installed.has(name)
      ? `clashes with the installed ${name} ${version}. Remove that first`
      : `clashes with ${name} ${version}, which another package needs`;
  }

  private async addedBy(extras: string[], chosen: Package, need: Need): Promise<Requirement[]> {
    const facts = inspectWheel(chosen.fileName, await this.supplier.wheelOf(chosen));
    const unknown = extras.find((extra) => !facts.extras.includes(extra));
    // A typed extra may be a slip. One that a dependency names is often merely stale.
    if (unknown && need.via.length === 0) {
      throw new Refusal(`${labelOf(chosen)} has no extra called ${unknown}.`);
    }
    return extras.flatMap((extra) => requirementsFor(facts.requires, this.supplier.python, extra));
  }

  private async choose(need: Need, state: State): Promise<Outcome> {
    const releases = await this.supplier.releasesOf(need.name);
    const candidates = candidatesAmong(releases, need.range, this.supplier.python);
    if (typeof candidates === 'string') return conflictOver(need, candidates);
    const conflicts: Conflict[] = [];
    for (const release of candidates) {
      if (conflicts.length === MAX_RELEASES_TRIED) break;
      const isRuledOut = conflicts.some(
        (known) => known.need.name === need.name && !isMetBy(known.need, release.version),
      );
      if (isRuledOut) continue;
      const outcome = await this.attempt(release, need, state);
      if (Array.isArray(outcome) || !outcome.culprits.includes(need.name)) return outcome;
      conflicts.push(outcome);
    }
    const culprits = new Set([...namesIn(need), ...conflicts.flatMap((known) => known.culprits)]);
    return { ...(conflicts[0] as Conflict), culprits: [...culprits] };
  }

  private async attempt(release: Release, need: Need, state: State): Promise<Outcome> {
    if (++this.tries > MAX_TRIES) {
      throw new Refusal(`No set of versions that fit together was found in ${MAX_TRIES} tries.`);
    }
    const { python } = this.supplier;
    const { version, fileName, sha256 } = release;
    const bytes = await this.supplier.download(release);
    const { imports, requires, requiresPython } = inspectWheel(fileName, bytes);
    if (!admitsPython(requiresPython, python)) {
      return conflictOver(need, `does not support Python ${python}`);
    }
    const file = { name: need.name, version, fileName, sha256, imports };
    const chosen: Package = { ...file, source: 'pypi', place: 'site', depends: [] };
    const added = requirementsFor(requires, python);
    return this.settle(withChoice(state, need, { package: chosen, extras: [] }, added));
  }
}

/** Leaves out the dependencies of a package that keeps its version: its `depends` names them. */
export async function resolve(requirement: Requirement, supplier: Supplier): Promise<Package[]> {
  const start: State = { needs: [{ ...requirement, via: [] }], choices: new Map() };
  const outcome = await new Resolver(supplier).settle(start);
  if (Array.isArray(outcome)) return outcome;
  const { name, range, via } = outcome.need;
  const subject = via[0] ? `${labelOf(via[0])} needs ${name}${range}, which` : name + range;
  throw new Refusal(`${subject} ${outcome.reason}.`);
}
