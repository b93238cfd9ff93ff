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

type Choices = ReadonlyMap<string, Choice>;

class Conflict {
  constructor(
    readonly message: string,
    /** Another version of one of these might avoid it. */
    readonly culprits: string[],
  ) {}
}

function conflictOver({ name, range, via }: Need, reason: string): Conflict {
  const subject = via[0] ? `${labelOf(via[0])} needs ${name}${range}, which` : name + range;
  return new Conflict(`${subject} ${reason}.`, [name, ...via.map((parent) => parent.name)]);
}

class Resolver {
  private tries = 0;

  constructor(private readonly supplier: Supplier) {}

  async settle([need, ...rest]: Need[], choices: Choices): Promise<Choices | Conflict> {
    if (!need) return choices;
    const fixed = choices.get(need.name)?.package ?? this.supplier.stock.known.get(need.name);
    if (!fixed) return this.choose(need, rest, choices);
    if (!satisfies(fixed.version, need.range, { prereleases: true })) {
      return conflictOver(need, this.describeClash(fixed));
    }
    return this.addExtras(
      need,
      choices.get(need.name) ?? { package: fixed, extras: [] },
      rest,
      choices,
    );
  }

  private describeClash({ name, version, source }: Package): string {
    if (source === 'pyodide') return `cannot be had: Pyodide has only ${version}`;
    return this.supplier.stock.installed.has(name)
      ? `clashes with the installed ${name} ${version}. Remove that first`
      : `clashes with ${name} ${version}, which another package needs`;
  }

  private async addExtras(
    need: Need,
    choice: Choice,
    rest: Need[],
    choices: Choices,
  ): Promise<Choices | Conflict> {
    const chosen = choice.package;
    const extras = need.extras.filter((extra) => !choice.extras.includes(extra));
    if (extras.length === 0) return this.settle(rest, new Map(choices).set(need.name, choice));
    const facts = inspectWheel(chosen.fileName, await this.supplier.wheelOf(chosen));
    const unknown = extras.find((extra) => !facts.extras.includes(extra));
    // A typed extra may be a slip. One that a dependency names is often merely stale.
    if (unknown && need.via.length === 0) {
      throw new Refusal(`${labelOf(chosen)} has no extra called ${unknown}.`);
    }
    const added = extras.flatMap((extra) =>
      requirementsFor(facts.requires, this.supplier.python, extra),
    );
    return this.settle(
      ...extend(
        { package: chosen, extras: [...choice.extras, ...extras] },
        added,
        need,
        rest,
        choices,
      ),
    );
  }

  private async choose(need: Need, rest: Need[], choices: Choices): Promise<Choices | Conflict> {
    const releases = await this.supplier.releasesOf(need.name);
    const candidates = candidatesAmong(releases, need.range, this.supplier.python);
    if (typeof candidates === 'string') return conflictOver(need, candidates);
    const conflicts: Conflict[] = [];
    for (const release of candidates.slice(0, MAX_RELEASES_TRIED)) {
      const outcome = await this.attempt(release, need, rest, choices);
      if (!(outcome instanceof Conflict) || !outcome.culprits.includes(need.name)) return outcome;
      conflicts.push(outcome);
    }
    const culprits = conflicts.flatMap((conflict) => conflict.culprits);
    const parents = need.via.map(({ name }) => name);
    return new Conflict((conflicts[0] as Conflict).message, [
      ...new Set([...culprits, ...parents]),
    ]);
  }

  private async attempt(
    release: Release,
    need: Need,
    rest: Need[],
    choices: Choices,
  ): Promise<Choices | Conflict> {
    if (++this.tries > MAX_TRIES) {
      throw new Refusal(`No set of versions that fit together was found in ${MAX_TRIES} tries.`);
    }
    const { python } = this.supplier;
    const { version, fileName, sha256 } = release;
    const { imports, requires, requiresPython } = inspectWheel(
      fileName,
      await this.supplier.download(release),
    );
    if (!admitsPython(requiresPython, python)) {
      return conflictOver(need, `does not support Python ${python}`);
    }
    const chosen: Package = {
      name: need.name,
      version,
      source: 'pypi',
      fileName,
      sha256,
      place: 'site',
      imports,
      depends: [],
    };
    // The need comes round again, for its extras.
    const again = [need, ...rest];
    return this.settle(
      ...extend(
        { package: chosen, extras: [] },
        requirementsFor(requires, python),
        need,
        again,
        choices,
      ),
    );
  }
}

/** Records a choice with more dependencies, and queues those. */
function extend(
  choice: Choice,
  added: Requirement[],
  need: Need,
  rest: Need[],
  choices: Choices,
): [Need[], Choices] {
  const depends = [...new Set([...choice.package.depends, ...added.map(({ name }) => name)])];
  const via = [choice.package, ...need.via];
  return [
    [...rest, ...added.map((requirement) => ({ ...requirement, via }))],
    new Map(choices).set(need.name, { ...choice, package: { ...choice.package, depends } }),
  ];
}

/** Leaves out the dependencies of a package that keeps its version: its `depends` names them. */
export async function resolve(requirement: Requirement, supplier: Supplier): Promise<Package[]> {
  const outcome = await new Resolver(supplier).settle([{ ...requirement, via: [] }], new Map());
  if (outcome instanceof Conflict) throw new Refusal(outcome.message);
  return [...outcome.values()].map((choice) => choice.package);
}
