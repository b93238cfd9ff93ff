// Titles and headings that a model wrote. One can stand over new figures only if it says nothing about the old.

import { spacedName } from '../simulated/query/columns';
import { MONTHS } from '../simulated/query/query';
import type { Binding } from './binding';
import { callsOf, tablesOf } from './recipe';
import { patternOf } from './renames';

export const STALE_LABEL = '(Stale)';

/** Words that name a figure or a part of a report, and claim nothing. */
const NEUTRAL = new Set(
  `a an the and of by per for in on at to from with each all over across vs versus against between top bottom
  total sum average avg mean median min max minimum maximum count number share percent percentage rate amount
  value distribution breakdown comparison trend time date day daily week weekly month monthly quarter quarterly
  year yearly annual report summary executive overview analysis key finding result highlight insight conclusion
  recommendation introduction detail note method methodology data source file table chart figure appendix next
  step performance sale revenue order usd eur gbp mm kg km`.split(/\s+/),
);

const PERIOD_WORDS = MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join('|');
const DATED = new RegExp(`\\d|\\b(${PERIOD_WORDS}|Sept)\\b`, 'i');

/** In lower case, "may" is a verb. */
const MONTH_NAME = new RegExp(
  `(?<!\\p{L})(?!may)(${MONTHS.flatMap((name) => [name, name.toLowerCase()]).join('|')})(?!\\p{L})|20\\d\\d[-_](0[1-9]|1[0-2])(?![-_]?\\d)`,
  'gu',
);

const wordsOf = (text: string): string[] => spacedName(text).match(/\p{L}+/gu) ?? [];
const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/s$/, '');

export class Labels {
  private readonly known: RegExp;
  private readonly values: RegExp;
  private readonly words: Set<string>;

  constructor(private readonly binding: Binding) {
    const { goal, inputs, work } = binding.recipe.recording;
    const columns = tablesOf(inputs).flatMap((table) => table.columns);
    const names = columns.map(({ name }) => name);
    const values = columns.flatMap((column) => column.values.map(({ value }) => String(value)));
    const results = callsOf(work).flatMap(({ table }) => table?.columns ?? []);
    const kept = values.filter((value) => binding.renames.get(value) === value);
    const chosen = new Set(binding.recipe.recording.parameters.map(({ value }) => value));
    const protectedOnly = new Set(kept.filter((value) => !chosen.has(value)));
    this.known = patternOf(
      [...binding.renames.keys(), ...names].filter((text) => !protectedOnly.has(text)),
    );
    this.values = patternOf(
      values
        .filter((value) => value.length > 1)
        .map((value) => value.toLowerCase())
        .filter((value) => !NEUTRAL.has(value)),
    );
    this.words = new Set(
      [...NEUTRAL, ...[goal, ...names, ...results].flatMap(wordsOf)].map(singular),
    );
  }

  /** It holds a figure, a period or a value of the data that this run cannot account for. */
  isDated(text: string): boolean {
    const rest = this.restOf(text);
    return DATED.test(rest) || rest.toLowerCase().search(this.values) >= 0;
  }

  /** It only names what is shown, in the words of the columns and of the person's goal. */
  isNeutral(text: string): boolean {
    const isKnown = (word: string): boolean => this.words.has(singular(word));
    return !this.isDated(text) && wordsOf(this.restOf(text)).every(isKnown);
  }

  /** The months that it names and that this run cannot account for. */
  strayMonths(text: string): string[] {
    return this.restOf(text).match(MONTH_NAME) ?? [];
  }

  /** For a chart or a section, whose title may be a finding. */
  title(text: string): string {
    return this.isNeutral(text) ? this.binding.rename(text) : `${STALE_LABEL} ${text}`;
  }

  /** For a column or a step. */
  name(text: string): string {
    return this.isDated(text) ? `${STALE_LABEL} ${text}` : this.binding.rename(text);
  }

  private restOf(text: string): string {
    return text.replace(this.known, ' ').replace(/^\W*\d\d?[.)] |\b(top|bottom) \d+\b/gi, ' ');
  }
}
