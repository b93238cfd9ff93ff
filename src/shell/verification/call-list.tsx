import { CircleCheck, CircleDashed, CircleSlash, CircleX } from 'lucide-react';
import { type ComponentType, memo, type ReactNode } from 'react';
import type { CallCheck, RecordCheck } from '../../core/requests/verification';
import type { Progress } from '../../core/verification';
import { Disclosure } from '../ui/disclosure';
import { Spinner, type Tone } from '../ui/feedback';
import { usePage } from '../ui/paged';
import { DifferenceView } from './difference-view';
import styles from './verification.module.css';

/** More than most missions make. */
const FIRST_CALLS = 100;

type Standing = CallCheck['verdict'] | 'running' | 'unchecked';

/** In the order in which a finished check lists them. */
const STANDINGS: Record<Standing, [label: string, icon: ComponentType, tone: Tone]> = {
  differs: ['Differs', CircleX, 'failed'],
  'not run': ['Cannot be re-run', CircleSlash, 'waiting'],
  same: ['Same', CircleCheck, 'done'],
  running: ['Running', Spinner, 'agent'],
  unchecked: ['Not checked', CircleDashed, 'quiet'],
};
const ORDER = Object.keys(STANDINGS);

interface RowProps {
  call: RecordCheck['calls'][number];
  check: CallCheck | undefined;
  standing: Standing;
}

const Row = memo(function Row({ call, check, standing }: RowProps): ReactNode {
  const [label, Icon, tone] = STANDINGS[standing];
  return (
    <li className={styles.call} data-tone={tone}>
      <Icon />
      <span className={styles.what} title={call.summary}>
        <code>{call.name}</code> {call.summary}
      </span>
      <span className={styles.standing}>{label}</span>
      {check?.reason && (
        <div className={styles.more}>
          <p>{check.reason}</p>
          {check.differences.length > 0 && (
            <Disclosure variant="note" summary="What differs" startsOpen={standing === 'differs'}>
              {check.differences.map((difference) => (
                <DifferenceView key={difference.path} difference={difference} />
              ))}
            </Disclosure>
          )}
        </div>
      )}
    </li>
  );
});

interface CallListProps {
  progress: Progress;
  isRunning: boolean;
}

export function CallList({ progress: { record, checks }, isRunning }: CallListProps): ReactNode {
  const rows = record.calls.map((call, index): RowProps => {
    const check = checks[index];
    const isInHand = isRunning && index === checks.length;
    return { call, check, standing: check?.verdict ?? (isInHand ? 'running' : 'unchecked') };
  });
  if (!isRunning)
    rows.sort((left, right) => ORDER.indexOf(left.standing) - ORDER.indexOf(right.standing));
  const { shown, more } = usePage(rows, FIRST_CALLS);
  if (rows.length === 0) return null;
  return (
    <section className={styles.section}>
      <ul aria-label="Calls" className={styles.calls}>
        {shown.map((row) => (
          <Row key={row.call.call} {...row} />
        ))}
      </ul>
      {more}
    </section>
  );
}
