import type { Aggregate, ChartKind, Field, Filter, Measure, Side, Threshold } from '../query/query';
import type { Token } from './tokens';

export type Mark =
  | 'list'
  | 'different'
  | 'compare'
  | 'profile'
  | 'report'
  | 'columns'
  | 'save'
  | 'convert'
  | 'follow'
  | 'also';

/** A stretch of a goal with one meaning. */
export type Phrase =
  /** `isJoined`: it follows "and" or a comma, as all but a goal's first calculation must. */
  | { kind: 'measures'; measures: Measure[]; isJoined?: boolean }
  | { kind: 'aggregate'; aggregate: Aggregate }
  /** A column that is named with nothing said about it. `noun` is the word, if it may mean rows. */
  | { kind: 'field'; field: Field; noun?: string }
  | { kind: 'side'; side: Side }
  /** What is asked for: "which region", "3 regions". Null stands for rows. */
  | { kind: 'subject'; field: Field | null; count: number | null }
  | { kind: 'by'; items: (Field | Measure)[]; isEach: boolean }
  /** `key` is null when the ranking's basis is named elsewhere. "top" is not a superlative. */
  | {
      kind: 'rank';
      descending: boolean;
      count: number | null;
      key: Field | Measure | null;
      isSuperlative: boolean;
    }
  | { kind: 'edge'; isLast: boolean; count: number }
  | { kind: 'sort'; by: Field | Measure }
  | { kind: 'direction'; descending: boolean }
  | { kind: 'filter'; filter: Filter }
  | { kind: 'threshold'; threshold: Threshold }
  | { kind: 'rows'; assumed: string | null; noun?: string }
  | { kind: 'chart'; chart: ChartKind | null }
  | { kind: 'mark'; mark: Mark }
  | { kind: 'unknown'; token: Token };

export function ofKind<Kind extends Phrase['kind']>(
  phrases: Phrase[],
  kind: Kind,
): Extract<Phrase, { kind: Kind }>[] {
  return phrases.filter(
    (phrase): phrase is Extract<Phrase, { kind: Kind }> => phrase.kind === kind,
  );
}

export function hasMark(phrases: Phrase[], ...marks: Mark[]): boolean {
  return ofKind(phrases, 'mark').some(({ mark }) => marks.includes(mark));
}

export type RankPhrase = Extract<Phrase, { kind: 'rank' }>;

export function has(phrases: Phrase[], ...kinds: Phrase['kind'][]): boolean {
  return phrases.some(({ kind }) => kinds.includes(kind));
}
