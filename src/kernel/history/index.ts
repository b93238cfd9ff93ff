import { Refusal } from '../../core/errors';
import { type HistoryRequests, MAX_QUERY_LENGTH } from '../../core/requests/history';
import type { Feature } from '../feature';
import { wordsOf } from './matching';
import { SearchIndex } from './search-index';

export const history: Feature<HistoryRequests> = (parts) => {
  const index = new SearchIndex(parts);
  parts.workspace.listen(index);
  return () => ({
    async searchMissions(query, limit) {
      if (typeof query !== 'string' || query.length > MAX_QUERY_LENGTH)
        throw new Refusal(`A search is text of at most ${MAX_QUERY_LENGTH} characters.`);
      if (!Number.isInteger(limit) || limit < 1)
        throw new Refusal('The limit of a search is a whole number above zero.');
      return index.search(wordsOf(query), limit);
    },
  });
};
