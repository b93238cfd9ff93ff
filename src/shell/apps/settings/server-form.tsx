import { type FormEvent, type ReactNode, useState } from 'react';
import { Refusal } from '../../../core/errors';
import { PROVIDER_FACTS, PROVIDER_IDS, type ProviderId } from '../../../core/providers';
import type { ApiChoice } from '../../../core/schemas/settings';
import { countOf } from '../../../core/wording';
import { lacksKey } from '../../brains/availability';
import { kernel } from '../../state/kernel';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Callout, Spinner } from '../../ui/feedback';
import { Field, SelectField } from '../../ui/field';
import { OutcomeNote, useOutcome } from './outcome';
import {
  baseUrlOf,
  choiceOf,
  limitsOf,
  type ServerDraft,
  serverOf,
  startDraft,
  withListed,
} from './server/draft';
import { KeyField } from './server/key-field';
import { LimitFields } from './server/limit-fields';
import { useModelList } from './server/model-list';
import { ModelPicker } from './server/model-picker';
import { OllamaPull } from './server/ollama-pull';
import styles from './settings.module.css';

interface ServerFormProps {
  choice: ApiChoice | null;
  providers?: readonly ProviderId[];
  /** Choices to start from, the latest first, for a provider that `choice` is not of. */
  earlier?: readonly ApiChoice[];
  /** The model is for the image tools, which have no use for a context size or a price. */
  isForImages?: boolean;
  /** Called once the key, if one was typed, is in the vault. */
  onSave(choice: ApiChoice): Promise<void>;
}

export function ServerForm({
  choice,
  providers = PROVIDER_IDS,
  earlier = [],
  isForImages = false,
  onSave,
}: ServerFormProps): ReactNode {
  const known = choice ? [choice, ...earlier] : earlier;
  const [provider, setProvider] = useState(known[0]?.provider ?? providers[0] ?? 'openai');
  // A draft for each provider, so that a key typed for one is never sent to another.
  const [drafts, setDrafts] = useState<Partial<Record<ProviderId, ServerDraft>>>({});
  const fresh = startDraft(
    provider,
    known.find((other) => other.provider === provider),
  );
  const draft = drafts[provider] ?? fresh;
  const keyOrigins = useWorkspace(({ view }) => view?.keyOrigins) ?? [];
  const { outcome, run, clear } = useOutcome();
  const { listing, load } = useModelList(draft, (models) => edit((now) => withListed(now, models)));
  const answer = listing === 'loading' ? null : listing;

  function edit(change: (draft: ServerDraft) => Partial<ServerDraft>): void {
    setDrafts((all) => {
      const now = all[provider] ?? fresh;
      return { ...all, [provider]: { ...now, ...change(now) } };
    });
  }

  function needsKey({ key, address }: ServerDraft): boolean {
    return key.trim() === '' && lacksKey({ provider, baseUrl: address.trim() }, keyOrigins);
  }

  function offerList(from: ServerDraft): void {
    // A failure shows in the list's place.
    if (serverOf(from) && !needsKey(from)) load(from).catch(() => undefined);
  }

  function nameModel(model: string): void {
    const listed = answer && 'models' in answer ? answer.models : [];
    edit(() => ({ model, ...limitsOf(listed.find(({ id }) => id === model.trim())) }));
  }

  function requireKey(): void {
    if (needsKey(draft)) throw new Refusal(`${PROVIDER_FACTS[provider].name} needs an API key.`);
  }

  async function test(): Promise<string> {
    requireKey();
    return `Connected. The server offers ${countOf((await load(draft)).length, 'model')}.`;
  }

  async function save(): Promise<string> {
    requireKey();
    const chosen = choiceOf(draft);
    if (draft.key.trim() !== '') {
      const keep = draft.isKeyForVisit ? 'visit' : 'saved';
      await kernel.setKey(chosen.baseUrl, { apiKey: draft.key, keep });
    }
    await onSave(chosen);
    edit(() => ({ key: '' }));
    return `Saved: ${chosen.model}.`;
  }

  async function removeKey(): Promise<string> {
    await kernel.setKey(baseUrlOf(draft), { apiKey: '' });
    return 'The key is removed.';
  }

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    run(save);
  }

  return (
    <form className={styles.form} onSubmit={onSubmit} onChange={clear}>
      <div className={styles.server}>
        <SelectField
          label="Provider"
          value={provider}
          onChange={({ target }) => setProvider(target.value as ProviderId)}
        >
          {providers.map((id) => (
            <option key={id} value={id}>
              {PROVIDER_FACTS[id].name}
            </option>
          ))}
        </SelectField>
        <Field
          label="Address"
          inputMode="url"
          placeholder={PROVIDER_FACTS[provider].baseUrl ?? 'http://localhost:8080/v1'}
          hint={`${isForImages ? 'The prompts and images that you approve' : 'Goals, and what agents read,'} go to ${serverOf(draft)?.host ?? 'this server'}.`}
          value={draft.address}
          onChange={({ target }) => edit(() => ({ address: target.value }))}
        />
      </div>
      <KeyField
        draft={draft}
        onChange={(change) => edit(() => change)}
        onGiven={(key) => (key !== draft.key || !listing) && offerList({ ...draft, key })}
        onRemove={() => run(removeKey)}
      />
      <ModelPicker
        key={provider}
        model={draft.model}
        listing={listing}
        onChange={nameModel}
        onFocus={() => !listing && offerList(draft)}
      />
      {provider === 'ollama' && (
        <OllamaPull
          draft={draft}
          onPulled={(model) => {
            nameModel(model);
            offerList(draft);
          }}
        />
      )}
      {!isForImages && <LimitFields limits={draft} onChange={(change) => edit(() => change)} />}
      <ButtonRow>
        <Button type="submit" variant="primary">
          Save
        </Button>
        <Button onClick={() => run(test)}>Test connection</Button>
        {outcome === 'busy' && <Spinner />}
      </ButtonRow>
      <OutcomeNote outcome={outcome} />
      {!outcome && answer && 'failure' in answer && (
        <Callout tone="failed" role="alert">
          <strong>The models could not be listed.</strong>
          {answer.failure}
        </Callout>
      )}
    </form>
  );
}
