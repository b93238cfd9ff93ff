import type { Recording, Use } from '../../brains/recorded/recipe';

/** What each way of recording gives, from which the parameters and the filters are then drawn. */
export interface Draft extends Pick<Recording, 'inputs' | 'outputs' | 'leftOut' | 'work'> {
  /** For each query or piece of code: the values in it, in order, and the paths that it read. */
  uses: { uses: Use[]; reads: string[] }[];
  isFinding(use: Use): boolean;
}
