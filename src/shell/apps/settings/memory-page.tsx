import { type ReactNode, useCallback, useState } from 'react';
import { countOf } from '../../../core/wording';
import { MEMORY_PATH, mergeMemory, parseMemory } from '../../../formats/memory';
import { attempt, notify } from '../../state/notices';
import { undoChange } from '../../state/undo';
import { useFile } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Confirmation } from '../../ui/confirmation';
import { Callout, Caption } from '../../ui/feedback';
import { Loaded } from '../../ui/loaded';
import styles from './memory-page.module.css';
import { readMemory, saveMemory } from './memory-page-file';
import { Section } from './section';

interface Draft {
  /** The file's text when the person began to type. */
  base: string;
  text: string;
}

function Editor({ saved }: { saved: string }): ReactNode {
  const [draft, setDraft] = useState<Draft | null>(null);
  /** The text that the person is being asked about clearing. */
  const [clearing, setClearing] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function store({ base, text }: Draft, done: string): Promise<void> {
    setBusy(true);
    const change = await saveMemory(base, text).finally(() => setBusy(false));
    setDraft(null);
    if (!change) return;
    const action = { label: 'Undo', run: () => attempt(undoChange(change)) };
    notify({ tone: 'done', text: done, action });
  }

  function answerClearing(isConfirmed: boolean): void {
    if (isConfirmed && clearing) attempt(store({ base: clearing, text: '' }, 'Cleared the memory'));
    setClearing(null);
  }

  const arrivals = draft ? mergeMemory(draft.base, '', saved) : '';
  return (
    <>
      <textarea
        className={styles.editor}
        aria-label="Memory"
        placeholder="Nothing is remembered yet. Ask Atrium to remember something, or write it here, one note a line."
        readOnly={isBusy}
        value={draft?.text ?? saved}
        onChange={({ target }) => setDraft({ base: draft?.base ?? saved, text: target.value })}
      />
      {arrivals !== '' && !isBusy && (
        <Callout tone="quiet" role="status">
          Added while you were typing, and kept when you save:
          <p className={styles.arrivals}>{arrivals}</p>
        </Callout>
      )}
      <Caption>{draft ? 'Not saved yet' : countOf(parseMemory(saved).length, 'note')}</Caption>
      <ButtonRow>
        <Button
          variant="primary"
          disabled={!draft || isBusy}
          onClick={() => draft && attempt(store(draft, 'Saved the memory'))}
        >
          Save
        </Button>
        {draft && <Button onClick={() => setDraft(null)}>Discard changes</Button>}
        <Button disabled={saved === '' || isBusy} onClick={() => setClearing(saved)}>
          Clear memory
        </Button>
      </ButtonRow>
      {clearing !== null && (
        <Confirmation
          title="Clear the memory?"
          description={`This removes ${countOf(parseMemory(clearing).length, 'note')}.`}
          confirmLabel="Clear"
          onAnswer={answerClearing}
        >
          <Caption>
            You can undo it. Earlier versions stay in this browser’s history of files.
          </Caption>
        </Confirmation>
      )}
    </>
  );
}

export default function MemoryPage(): ReactNode {
  const hash = useFile(MEMORY_PATH)?.hash;
  const load = useCallback(() => readMemory(hash), [hash]);
  return (
    <Section
      title="Memory"
      about="Notes that agents keep between missions, in the file ~/Memory.md. What they recall is sent to the brain in use."
    >
      <Loaded load={load}>{({ text }) => <Editor saved={text} />}</Loaded>
    </Section>
  );
}
