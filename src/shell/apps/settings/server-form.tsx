import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { messageOf, Refusal } from '../../../core/errors';
import type { BrainChoice } from '../../../core/schemas/settings';
import { countOf } from '../../../core/wording';
import { kernel } from '../../state/kernel';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Callout, Spinner } from '../../ui/feedback';
import { Field } from '../../ui/field';
import styles from './settings.module.css';

function parseAddress(address: string): URL | null {
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : null;
}

export function ServerForm({ brain }: { brain: BrainChoice }): ReactNode {
  const [address, setAddress] = useState(brain.id === 'api' ? brain.baseUrl : '');
  const [model, setModel] = useState(brain.id === 'api' ? brain.model : '');
  const [key, setKey] = useState('');
  const [models, setModels] = useState<string[]>([]);
  const [outcome, setOutcome] = useState<{ tone: 'done' | 'failed'; text: string } | null>(null);
  const [isBusy, setBusy] = useState(false);
  const modelList = useId();
  const baseUrl = address.trim();
  const server = parseAddress(baseUrl);
  const hasSavedKey = useWorkspace(({ view }) => view?.keyOrigins.includes(server?.origin ?? ''));
  const typedKey = key.trim() || undefined;

  async function run(work: () => Promise<string>): Promise<void> {
    setBusy(true);
    setOutcome(null);
    try {
      if (!server)
        throw new Refusal('Give the server’s full address, starting with https:// or http://.');
      setOutcome({ tone: 'done', text: await work() });
    } catch (error) {
      setOutcome({ tone: 'failed', text: messageOf(error) });
    }
    setBusy(false);
  }

  async function test(): Promise<string> {
    const found = await kernel
      .listModels({ provider: 'openai-compatible', baseUrl, apiKey: typedKey })
      .then((models) => models.map(({ id }) => id));
    setModels([...new Set(found)]);
    setModel((typed) => typed || (found[0] ?? ''));
    return `Connected. The server offers ${countOf(found.length, 'model')}.`;
  }

  async function save(apiKey: string | undefined): Promise<string> {
    if (model.trim() === '')
      throw new Refusal('Name a model. “Test connection” lists those that the server has.');
    await kernel.useBrain({
      id: 'api',
      provider: 'openai-compatible',
      baseUrl,
      model: model.trim(),
      apiKey,
    });
    setKey('');
    return `${apiKey === '' ? 'The key is removed.' : 'Saved.'} New missions use ${model.trim()}.`;
  }

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    void run(() => save(typedKey));
  }

  return (
    <form className={styles.form} onSubmit={onSubmit} onChange={() => setOutcome(null)}>
      <Field
        label="Address"
        inputMode="url"
        placeholder="http://localhost:11434/v1"
        hint={`Your goals, and what agents read from your files, are sent to ${server?.host ?? 'this server'}.`}
        value={address}
        onChange={(event) => setAddress(event.target.value)}
      />
      <Field
        label="API key"
        type="password"
        placeholder={
          hasSavedKey ? 'Saved. Type here to replace it' : 'Leave empty if the server needs none'
        }
        hint="Stored encrypted in this browser, and sent only to this server."
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      <Field
        label="Model"
        list={modelList}
        value={model}
        onChange={(event) => setModel(event.target.value)}
      />
      <datalist id={modelList}>
        {models.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <ButtonRow>
        <Button type="submit" variant="primary" disabled={isBusy}>
          Save
        </Button>
        <Button disabled={isBusy} onClick={() => run(test)}>
          Test connection
        </Button>
        {hasSavedKey && (
          <Button disabled={isBusy} onClick={() => run(() => save(''))}>
            Remove key
          </Button>
        )}
        {isBusy && <Spinner />}
      </ButtonRow>
      {outcome && (
        <Callout tone={outcome.tone} role={outcome.tone === 'failed' ? 'alert' : 'status'}>
          {outcome.text}
        </Callout>
      )}
    </form>
  );
}
