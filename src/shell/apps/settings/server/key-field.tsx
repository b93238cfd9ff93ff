import { KeyRound } from 'lucide-react';
import type { ChangeEvent, ReactNode } from 'react';
import { PROVIDER_FACTS } from '../../../../core/providers';
import { useWorkspace } from '../../../state/workspace';
import { Button } from '../../../ui/button';
import { Choice, Field } from '../../../ui/field';
import { type ServerDraft, serverOf } from './draft';
import styles from './server.module.css';

interface KeyFieldProps {
  draft: ServerDraft;
  onChange(change: Partial<ServerDraft>): void;
  /** The key is whole: it was pasted, or its field was left. */
  onGiven(key: string): void;
  onRemove(): void;
}

export function KeyField({ draft, onChange, onGiven, onRemove }: KeyFieldProps): ReactNode {
  const origin = serverOf(draft)?.origin ?? '';
  const isHeld = useWorkspace(({ view }) => view?.keyOrigins.includes(origin));
  const isForVisit = useWorkspace(({ view }) => view?.visitKeyOrigins.includes(origin));
  const { name, needsKey } = PROVIDER_FACTS[draft.provider];
  const invitation = needsKey ? `Paste your ${name} key` : 'Leave empty if the server needs none';

  function onInput({ target, nativeEvent }: ChangeEvent<HTMLInputElement>): void {
    onChange({ key: target.value });
    if ((nativeEvent as InputEvent).inputType === 'insertFromPaste') onGiven(target.value);
  }

  return (
    <div className={styles.key}>
      <Field
        label="API key"
        type="password"
        placeholder={isHeld ? 'Paste another key to replace it' : invitation}
        value={draft.key}
        onChange={onInput}
        onBlur={() => draft.key.trim() !== '' && onGiven(draft.key)}
      />
      {isHeld && draft.key === '' ? (
        <p className={styles.held}>
          <KeyRound />
          <span>
            {isForVisit
              ? 'A key is kept until you close or reload Atrium.'
              : 'A key is saved, encrypted.'}
          </span>
          <Button variant="quiet" onClick={onRemove}>
            Remove key
          </Button>
        </p>
      ) : (
        <Choice
          type="checkbox"
          label="Keep the key for this visit only"
          hint={
            draft.isKeyForVisit
              ? 'It is never stored, and is gone when you close or reload Atrium.'
              : 'Otherwise it is saved in this browser, encrypted. It is sent only to this address.'
          }
          checked={draft.isKeyForVisit}
          onChange={({ target }) => onChange({ isKeyForVisit: target.checked })}
        />
      )}
    </div>
  );
}
