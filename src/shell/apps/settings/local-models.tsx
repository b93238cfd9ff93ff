import { type FormEvent, type ReactNode, useCallback, useState } from 'react';
import { describeBrain } from '../../../core/brain';
import { messageOf } from '../../../core/errors';
import type { Transfer } from '../../../core/kernel-api';
import type { LocalModel } from '../../../core/local-models';
import { countOf } from '../../../core/wording';
import { kernel } from '../../state/kernel';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Callout, Caption, Loading } from '../../ui/feedback';
import { Field } from '../../ui/field';
import { useLoad } from '../../ui/loaded';
import styles from './local-models.module.css';
import { DownloadRow, ModelRow } from './local-models-row';

const NO_TRANSFERS: Transfer[] = [];

/** Downloads the model if need be, and makes it the brain. False if the download was cancelled. */
async function adopt(model: string): Promise<boolean> {
  if (!(await kernel.downloadModel(model))) return false;
  await kernel.useBrain({ id: 'local', model });
  return true;
}

function AddressForm({ onAdopted }: { onAdopted(): void }): ReactNode {
  const [address, setAddress] = useState('');
  const [failure, setFailure] = useState<string | null>(null);

  async function onSubmit(event: FormEvent): Promise<void> {
    event.preventDefault();
    setFailure(null);
    try {
      if (await adopt(address.trim())) setAddress((now) => (now === address ? '' : now));
      onAdopted();
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  return (
    <form className={styles.address} onSubmit={onSubmit}>
      <Field
        label="Address of a GGUF file"
        inputMode="url"
        placeholder="https://…/model.gguf"
        hint="Any other chat model in one file of under 2 GB. It runs on the processor."
        value={address}
        onChange={(event) => setAddress(event.target.value)}
      />
      <ButtonRow>
        <Button type="submit" disabled={address.trim() === ''}>
          Download and use
        </Button>
      </ButtonRow>
      {failure && (
        <Callout tone="failed" role="alert">
          {failure}
        </Callout>
      )}
    </form>
  );
}

export default function LocalModels(): ReactNode {
  const brain = useWorkspace(({ view }) => view?.settings.brain);
  const transfers = useWorkspace(({ view }) => view?.transfers ?? NO_TRANSFERS);
  const downloads = transfers.filter(({ kind }) => kind === 'download');
  const chosen = brain?.id === 'local' ? brain.model : null;
  const [changes, setChanges] = useState(0);
  const refresh = (): void => setChanges((count) => count + 1);
  // Each dependency is a sign that the list has changed, perhaps in another tab
  const load = useCallback(() => kernel.listLocalModels(), [changes, downloads.length, chosen]);
  const listing = useLoad(load);
  if (!listing) return <Loading />;
  if ('failure' in listing) return <Callout tone="failed">{listing.failure}</Callout>;

  const models = listing.value;
  const unfit = models.filter(({ fit, isDownloaded }) => fit === 'no' && !isDownloaded);
  const unlisted = downloads.filter(({ id }) => !models.some((model) => model.id === id));
  const rowOf = (model: LocalModel): ReactNode => (
    <ModelRow
      key={model.id}
      model={model}
      isChosen={model.id === chosen}
      transfer={transfers.find(({ id }) => id === model.id)}
      onUse={() => adopt(model.id).finally(refresh)}
      onDelete={() => kernel.deleteModel(model.id).finally(refresh)}
    />
  );

  return (
    <div className={styles.manager}>
      <Caption>
        A model is downloaded once and then runs on this device. Small models suit short, simple
        jobs, and make more mistakes than hosted ones.
      </Caption>
      {chosen && !models.some(({ id, isDownloaded }) => id === chosen && isDownloaded) && (
        <Callout tone="failed" role="status">
          {describeBrain({ id: 'local', model: chosen }).name} is the chosen brain, but is not in
          this browser. Download it, or choose another.
        </Callout>
      )}
      <ul className={styles.models} aria-label="Models">
        {models.filter((model) => !unfit.includes(model)).map(rowOf)}
        {unlisted.map((download) => (
          <DownloadRow key={download.id} download={download} />
        ))}
      </ul>
      {unfit.length > 0 && (
        <details className={styles.unfit}>
          <summary>{countOf(unfit.length, 'model')} that cannot run here</summary>
          <ul className={styles.models} aria-label="Models that cannot run here">
            {unfit.map(rowOf)}
          </ul>
        </details>
      )}
      <AddressForm onAdopted={refresh} />
    </div>
  );
}
