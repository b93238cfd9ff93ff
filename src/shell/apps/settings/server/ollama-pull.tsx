import { Download } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Transfer } from '../../../../core/kernel-api';
import { kernel } from '../../../state/kernel';
import { attempt } from '../../../state/notices';
import { useWorkspace } from '../../../state/workspace';
import { Button } from '../../../ui/button';
import { Field } from '../../../ui/field';
import { isComposing } from '../../../ui/keys';
import { OutcomeNote, useOutcome } from '../outcome';
import { baseUrlOf, type ServerDraft } from './draft';
import { askForLoopback } from './local-network';
import styles from './server.module.css';

function PullProgress({ transfer: { id, stage, fraction } }: { transfer: Transfer }): ReactNode {
  return (
    <div className={styles.pull}>
      <span>
        {id} · {stage}
        {fraction !== null && ` · ${Math.floor(fraction * 100)}%`}
      </span>
      <progress aria-label={`Pulling ${id}`} value={fraction ?? undefined} />
      <Button onClick={() => attempt(kernel.cancelTransfer(id))}>Cancel</Button>
    </div>
  );
}

interface OllamaPullProps {
  draft: ServerDraft;
  onPulled(model: string): void;
}

export function OllamaPull({ draft, onPulled }: OllamaPullProps): ReactNode {
  const [typed, setTyped] = useState('');
  const { outcome, run } = useOutcome();
  const transfers = useWorkspace(({ view }) => view?.transfers) ?? [];
  // Ollama's library shows each name as a command to copy.
  const model = typed.trim().replace(/^ollama\s+(run|pull)\s+/, '');

  async function pull(): Promise<string | null> {
    const baseUrl = baseUrlOf(draft);
    await askForLoopback(new URL(baseUrl));
    if (!(await kernel.pullOllamaModel(baseUrl, model))) return null;
    setTyped('');
    onPulled(model);
    return `Ollama now has ${model}.`;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || isComposing(event)) return;
    // Enter would otherwise save the form around this field.
    event.preventDefault();
    if (model !== '') run(pull);
  }

  return (
    <>
      <div className={styles.inline}>
        <Field
          label="Pull a new one into Ollama"
          placeholder="A name from Ollama’s library, such as qwen3:4b"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={onKeyDown}
        />
        <Button icon={Download} disabled={model === ''} onClick={() => run(pull)}>
          Pull
        </Button>
      </div>
      {transfers.map(
        (transfer) =>
          transfer.kind === 'pull' && <PullProgress key={transfer.id} transfer={transfer} />,
      )}
      <OutcomeNote outcome={outcome} />
    </>
  );
}
