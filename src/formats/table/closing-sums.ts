// Finds, by arithmetic alone and in one pass, the rows that add up the rows above them.
// A sum in the middle of the data is only held. It becomes a total when a later sum works out
// without it, as an invoice's gross does without its net, or closes the next group in the same way.

import {
  isConvincing,
  isWorthWarning,
  type Ledger,
  type Match,
  SAMPLED_PARTS,
  type Tally,
  weigh,
} from './chance';
import { MAX_ROUNDING_SHARE } from './figures';
import { followsBlankRow } from './grid';
import { addRow, emptyTally, isNear } from './tallies';

export interface Verdicts {
  /** Indexes of the rows that are totals. */
  totals: Set<number>;
  /** Kept, though labelled as totals. */
  labelled: Set<number>;
  /** Kept, though they equal a sum. */
  possible: Set<number>;
}

/** The rows from `start` to the current one, with and without the held rows. */
interface Run {
  start: number;
  all: Tally;
  unheld: Tally;
}

interface Sum {
  index: number;
  start: number;
  match: Match;
  skipsHeld: boolean;
}

/** A total may span this many groups, or else the whole table. It keeps the work linear. */
const MAX_RUNS = 6;
const LABEL_POINTS = 2;

class Scan {
  private readonly runs: Run[] = [];
  private held: Sum[] = [];
  private readonly recentParts: number[] = [];
  private sinceHeld: Run | null = null;
  /** Among many rows, some will fit by chance. */
  private readonly crowdPoints: number;

  constructor(
    private readonly ledger: Ledger,
    private readonly verdicts: Verdicts,
  ) {
    this.crowdPoints = Math.floor(Math.log10(ledger.rows.length));
  }

  run(): void {
    const { rows } = this.ledger;
    const { totals } = this.verdicts;
    for (let index = 0; index < rows.length; index++) {
      if (index === 0 || totals.has(index - 1) || followsBlankRow(rows, index)) this.open(index);
      const sum = this.findSum(index);
      if (sum) this.judge(sum);
      if (!totals.has(index)) this.add(index);
    }
    this.settle([]);
  }

  private newRun(start: number): Run {
    return { start, all: emptyTally(this.ledger), unheld: emptyTally(this.ledger) };
  }

  private open(start: number): void {
    if (this.runs.push(this.newRun(start)) > MAX_RUNS) this.runs.splice(1, 1);
  }

  private add(index: number): void {
    const isHeld = this.held.at(-1)?.index === index;
    for (const { all, unheld } of this.runs) {
      addRow(this.ledger, all, index);
      if (!isHeld) addRow(this.ledger, unheld, index);
    }
    if (isHeld) this.sinceHeld = this.newRun(index + 1);
    else if (this.sinceHeld) addRow(this.ledger, this.sinceHeld.all, index);
    if (!isHeld) this.recentParts.push(index);
  }

  private test(index: number, start: number, tally: Tally, skipsHeld: boolean): Sum | null {
    if (!isNear(this.ledger, tally, index, MAX_ROUNDING_SHARE)) return null;
    const sample = this.recentParts.slice(-SAMPLED_PARTS).filter((part) => part >= start);
    if (!skipsHeld) sample.push(...this.heldSince(start, SAMPLED_PARTS).map((sum) => sum.index));
    const nearestFirst = sample.sort((a, b) => b - a);
    const match = weigh(this.ledger, index, tally, nearestFirst);
    // A row that repeats the one above says nothing, unless it is the net of a one-line invoice.
    return match && (match.parts > 1 || index === 1) ? { index, start, match, skipsHeld } : null;
  }

  private heldSince(start: number, limit: number): Sum[] {
    return this.held.slice(-limit).filter(({ index }) => index >= start);
  }

  private findSum(index: number): Sum | null {
    const lastHeld = this.held.at(-1)?.index ?? -1;
    let best = this.sinceHeld && this.test(index, this.sinceHeld.start, this.sinceHeld.all, false);
    for (const { start, all, unheld } of this.runs) {
      const sum =
        this.test(index, start, all, false) ??
        (lastHeld >= start ? this.test(index, start, unheld, true) : null);
      if (sum && sum.match.points > (best?.match.points ?? -1)) best = sum;
    }
    return best;
  }

  /** The held rows that are totals if this one is, up to `limit` of them. */
  private supporters({ start, skipsHeld }: Sum, limit: number): Sum[] {
    if (skipsHeld) return this.heldSince(start, limit);
    const chain: Sum[] = [];
    for (const sum of this.held.slice(-limit).reverse()) {
      if (sum.index + 1 !== (chain.at(-1)?.start ?? start)) break;
      chain.push(sum);
    }
    return chain;
  }

  private judge(sum: Sum): void {
    const { index, match, skipsHeld } = sum;
    const { rows } = this.ledger;
    const { totals, labelled, possible } = this.verdicts;
    const isLabelled = totals.has(index) || labelled.has(index);
    const isLast = index === rows.length - 1;
    const endsBlock = isLast || followsBlankRow(rows, index + 1);
    const support = this.supporters(sum, 1)[0]?.match.digits ?? 0;
    const extra = support + (isLabelled ? LABEL_POINTS : 0) - (isLast ? 0 : this.crowdPoints);
    const standsOut = endsBlock || match.lacksCells || (skipsHeld && support > 0);
    if ((standsOut || totals.has(index)) && isConvincing(match, extra)) {
      totals.add(index);
      this.settle(this.supporters(sum, this.held.length));
    } else if (!totals.has(index)) {
      if (endsBlock && isWorthWarning(match)) {
        for (const doubted of [...this.supporters(sum, 1), sum]) possible.add(doubted.index);
      }
      if (match.isBroad || match.lacksCells) this.held.push(sum);
    }
  }

  /** Makes totals of these held rows, and data of the others. */
  private settle(confirmed: Sum[]): void {
    const { totals, possible } = this.verdicts;
    for (const { index } of confirmed) totals.add(index);
    for (const { index, match } of this.held) {
      for (const { start, all, unheld } of this.runs) {
        if (index < start) continue;
        if (totals.has(index)) addRow(this.ledger, all, index, -1);
        else addRow(this.ledger, unheld, index);
      }
      if (isConvincing(match, -this.crowdPoints)) possible.add(index);
    }
    this.held = [];
    this.sinceHeld = null;
  }
}

export function findClosingSums(ledger: Ledger, verdicts: Verdicts): void {
  new Scan(ledger, verdicts).run();
}
