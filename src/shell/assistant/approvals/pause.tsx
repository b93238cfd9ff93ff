import { CirclePause } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { readsWords } from '../../../core/mission/steering';
import type { Subject } from '../../../core/schemas/approvals';
import { describeBrains } from '../../brains/in-use';
import { openSettings } from '../../state/navigation';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Caption } from '../../ui/feedback';
import { Input } from '../../ui/field';
import styles from './approvals.module.css';
import { Card, type RequestProps } from './card';

function ChosenBrain(): ReactNode {
  const settings = useWorkspace(({ view }) => view?.settings);
  if (!settings) return null;
  const { names, destination } = describeBrains(settings);
  return (
    <Caption>
      Trying again uses what is now chosen: {names}, so {destination}.
    </Caption>
  );
}

type Cause = Extract<Subject, { kind: 'pause' }>['cause'];

const TITLES: Record<Cause, (role: string) => string> = {
  turns: (role) => `${role} paused: this is taking long`,
  repeats: (role) => `${role} paused: it is repeating itself`,
  budget: () => 'The mission paused at its budget',
  brain: (role) => `${role} paused: the brain failed`,
};

interface PauseProps extends RequestProps {
  message: string;
  cause: Cause;
}

export function Pause({
  mission,
  role,
  canAct,
  isBusy,
  answer,
  message,
  cause,
}: PauseProps): ReactNode {
  const [note, setNote] = useState('');
  const isBrainFailure = cause === 'brain';

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    answer({ decision: 'approve', text: note.trim() || undefined });
  }

  const card = { mission: mission.id, canAct, icon: CirclePause, title: TITLES[cause](role) };
  if (!canAct) {
    return (
      <Card {...card}>
        <p>{message}</p>
      </Card>
    );
  }
  return (
    <Card {...card}>
      <p>{message}</p>
      <form className={styles.form} onSubmit={onSubmit}>
        {isBrainFailure && <ChosenBrain />}
        {(cause === 'turns' || cause === 'repeats') && readsWords(mission) && (
          <Input
            aria-label="Note"
            placeholder={`A note for ${role} (optional)`}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        )}
        <ButtonRow>
          <Button type="submit" variant="primary" aria-busy={isBusy}>
            {isBrainFailure ? 'Try again' : 'Continue'}
          </Button>
          {isBrainFailure && <Button onClick={() => openSettings('brain')}>Change brain</Button>}
          {cause === 'budget' && (
            <Button onClick={() => openSettings('agents')}>Change budget</Button>
          )}
          <Button onClick={() => answer({ decision: 'reject' })}>Stop</Button>
        </ButtonRow>
      </form>
    </Card>
  );
}
