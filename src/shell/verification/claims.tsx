import type { ReactNode } from 'react';
import { nameOf } from '../../core/paths';
import type { ClaimsCheck, RecordCheck } from '../../core/requests/verification';
import { countOf } from '../../core/wording';
import { Callout } from '../ui/feedback';
import styles from './verification.module.css';

/** What a sentence holds. */
const MAX_NAMED = 12;

function listOf(items: string[], separator: string): string {
  const rest = items.length - MAX_NAMED;
  return items.slice(0, MAX_NAMED).join(separator) + (rest > 0 ? ` and ${rest} more` : '');
}

const filesIn = (paths: string[]): string => listOf(paths.map(nameOf), ', ');

interface ClaimsProps {
  claims: ClaimsCheck;
  record: RecordCheck;
}

/** What the verdicts on the calls leave unsupported. */
export function Doubts({ claims, record }: ClaimsProps): ReactNode {
  const { figures, altered, unconfirmed } = claims;
  // A result that was left out of a mission file may well hold the figure.
  const nowhere =
    record.absentBlobs > 0 ? 'in none of the tool results that are here' : 'in no tool result';
  const doubts = [
    ...figures.flatMap(({ path, unfounded, unconfirmed: doubted }) => {
      const place = `Figures in ${path === null ? 'the answer' : nameOf(path)} that are`;
      return [
        [`${place} ${nowhere}`, listOf(unfounded, ' · ')],
        [`${place} only in results that were not confirmed`, listOf(doubted, ' · ')],
      ];
    }),
    ['Changed by something other than the mission’s calls', filesIn(altered)],
    ['Files that were not confirmed', filesIn(unconfirmed)],
  ].filter(([, items]) => items !== '');
  if (doubts.length === 0) return null;
  return (
    <Callout tone="waiting">
      {doubts.map(([what, items]) => (
        <p key={`${what}${items}`}>
          {what}: <strong>{items}</strong>
        </p>
      ))}
    </Callout>
  );
}

export function Caveats({ claims: { inputs, typed }, record }: ClaimsProps): ReactNode {
  const { events, blobs, absentBlobs } = record;
  return (
    <section className={styles.section}>
      <h3>What this does not show</h3>
      <ul className={styles.caveats}>
        <li>
          <strong>Who made the record.</strong> Its {countOf(events, 'event')} and{' '}
          {countOf(blobs, 'piece')} of content match their hashes
          {absentBlobs > 0 && ` (${absentBlobs} more ${absentBlobs > 1 ? 'are' : 'is'} absent)`}.
          That detects damage, not forgery.
        </li>
        {inputs.length > 0 && (
          <li>
            <strong>That the inputs are genuine.</strong> Taken as recorded: {filesIn(inputs)}.
          </li>
        )}
        <li>
          <strong>That the reasoning is right.</strong> The answer
          {typed.length > 0 ? ` and ${filesIn(typed)} are` : ' is'} only what an agent typed. A
          figure can be in a result and still be misdescribed, and a query can ask the wrong thing.
        </li>
      </ul>
    </section>
  );
}
