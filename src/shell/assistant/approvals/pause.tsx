import { CirclePause } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { describeBrain } from '../../../core/brain';
import { openSettings } from '../../state/navigation';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Caption } from '../../ui/feedback';
import { Input } from '../../ui/field';
import styles from './approvals.module.css';
import { Card, type RequestProps } from './card';

function ChosenBrain(): ReactNode {
  const brain = useWorkspace(({ view }) => view?.settings.brain);
  if (!brain) return null;
  const { name, destination } = describeBrain(brain);
  return (
    <Caption>
      Trying again uses the brain that is now chosen: {name}, so {destination}.
    </Caption>
  );
}

interface PauseProps extends RequestProps {
  message: string;
  isBrainFailure: boolean;
}

export function Pause({
  mission,
  role,
  isBusy,
  answer,
  message,
  isBrainFailure,
}: PauseProps): ReactNode {
  const [note, setNote] = useState('');

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    answer({ decision: 'approve', text: note.trim() || undefined });
  }

  return (
    <Card
      mission={mission.id}
      icon={CirclePause}
      title={isBrainFailure ? `${role} paused: the brain failed` : `${role} has paused`}
    >
      <p>{message}</p>
      <form className={styles.form} onSubmit={onSubmit}>
        {isBrainFailure ? (
          <ChosenBrain />
        ) : (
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
          <Button onClick={() => answer({ decision: 'reject' })}>Stop</Button>
        </ButtonRow>
      </form>
    </Card>
  );
}
