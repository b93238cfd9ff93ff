import { CircleStop, ShieldAlert, ShieldCheck, ShieldQuestionMark, ShieldX } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { Conclusion } from '../../core/verification';
import { countOf } from '../../core/wording';
import { Spinner, type Tone } from '../ui/feedback';
import type { Run } from './use-verification';
import styles from './verification.module.css';
import { tallyOf, verdictOf } from './wording';

type Unfinished = Exclude<Run['phase'], 'ended'>;

const LOOKS: Record<Conclusion | Unfinished, [ComponentType, Tone]> = {
  running: [Spinner, 'agent'],
  stopped: [CircleStop, 'quiet'],
  failed: [ShieldAlert, 'failed'],
  damaged: [ShieldX, 'failed'],
  differs: [ShieldX, 'failed'],
  unproven: [ShieldQuestionMark, 'quiet'],
  partial: [ShieldAlert, 'waiting'],
  reproduced: [ShieldCheck, 'done'],
};

function wordsOf(run: Run): [title: string, detail: string] {
  if (run.phase === 'ended') return verdictOf(run.progress);
  if (run.phase === 'failed') return ['The check could not be finished', run.failure];
  const { checks = [], record } = run.progress ?? {};
  const count = `${checks.length} of ${countOf(record?.calls.length ?? 0, 'call')} checked`;
  const detail = checks.length > 0 ? `${count}: ${tallyOf(checks)}.` : `${count}.`;
  if (run.phase === 'stopped')
    return ['Stopped, with no verdict', record ? detail : 'Nothing was run.'];
  return record
    ? ['Running the calls again…', detail]
    : ['Checking the record…', 'Each event and each file must match its hash.'];
}

export function Verdict({ run }: { run: Run }): ReactNode {
  const [Icon, tone] = LOOKS[run.phase === 'ended' ? run.progress.conclusion : run.phase];
  const [title, detail] = wordsOf(run);
  return (
    <div className={styles.verdict} data-tone={tone}>
      <Icon />
      <div>
        <strong role="status">{title}</strong>
        <p>{detail}</p>
        {run.phase === 'running' && (
          <progress
            aria-label="Calls checked"
            value={run.progress?.checks.length ?? 0}
            max={run.progress?.record.calls.length || 1}
          />
        )}
      </div>
    </div>
  );
}
