import { GitFork } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { messageOf } from '../../core/errors';
import type { WorkspaceView } from '../../core/kernel-api';
import type { MissionState } from '../../core/mission/state';
import { describeBrains } from '../brains/in-use';
import { kernel } from '../state/kernel';
import { openMission } from '../state/navigation';
import { useWorkspace } from '../state/workspace';
import { Button, ButtonRow } from '../ui/button';
import { Dialog, DialogBody } from '../ui/dialog';
import { Callout, Caption } from '../ui/feedback';
import { Field, SelectField } from '../ui/field';
import { useBrainOptions } from './brain-options';
import { forkPoints, usualPoint } from './fork-points';
import styles from './forks.module.css';

interface ForkDialogProps {
  mission: MissionState;
  seq: number | undefined;
  onClose(): void;
}

const HINTS = {
  rules: 'Such as “only 2015” or “as a pie chart”, or a whole new goal.',
  model: 'Say what should be different. Leave it empty to try again.',
};

function ForkForm({
  mission,
  seq,
  onClose,
  view,
}: ForkDialogProps & { view: WorkspaceView }): ReactNode {
  const [point, setPoint] = useState(seq || usualPoint(mission));
  const [instruction, setInstruction] = useState('');
  const [brainKey, setBrainKey] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const options = useBrainOptions(mission, view);
  const chosen = options.find(({ key }) => key === brainKey) ?? options[0];
  const brain = chosen?.choice ?? view.settings.brain;
  const { names, destination } = describeBrains({ ...view.settings, brain });

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    try {
      const fork = await kernel.forkMission(mission.id, { seq: point, instruction, brain });
      onClose();
      openMission(fork);
    } catch (error) {
      setFailure(messageOf(error));
      setBusy(false);
    }
  }

  return (
    <form className={styles.form} onSubmit={submit}>
      <DialogBody>
        <Field
          label="New instruction (optional)"
          hint={brain.id === 'simulated' ? HINTS.rules : HINTS.model}
          value={instruction}
          onChange={({ target }) => setInstruction(target.value)}
        />
        <SelectField
          label="Start from"
          value={point}
          onChange={({ target }) => setPoint(Number(target.value))}
        >
          {forkPoints(mission, seq || undefined).map((each) => (
            <option key={each.seq} value={each.seq}>
              {each.label}
            </option>
          ))}
        </SelectField>
        <div className={styles.brain}>
          <SelectField
            label="Brain"
            value={chosen?.key}
            onChange={({ target }) => setBrainKey(target.value)}
          >
            {options.map(({ key, label }) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </SelectField>
          <Caption>
            With {names}, {destination}.
          </Caption>
        </div>
        {mission.isImported && (
          <Callout tone="quiet">
            <p>
              This mission came from a file. The fork has only the files that it carries, and your
              brain decides anew what its goal needs:
            </p>
            <q className={styles.goal}>{mission.goal}</q>
          </Callout>
        )}
        {failure && (
          <Callout tone="failed" role="alert">
            {failure}
          </Callout>
        )}
      </DialogBody>
      <ButtonRow>
        <Button type="submit" variant="primary" icon={GitFork} aria-busy={isBusy}>
          Start fork
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </ButtonRow>
    </form>
  );
}

export default function ForkDialog(props: ForkDialogProps): ReactNode {
  const view = useWorkspace((state) => state.view);
  return (
    <Dialog
      title="Fork this mission"
      description="A fork works on its own copy of the files as they were then, and asks for its own approvals. Your workspace changes only if you apply it."
      onClose={props.onClose}
    >
      {view && <ForkForm {...props} view={view} />}
    </Dialog>
  );
}
