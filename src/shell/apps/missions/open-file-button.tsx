import { FolderOpen } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { checkMissionFileSize } from '../../../core/mission-file';
import { kernel } from '../../state/kernel';
import { notify } from '../../state/notices';
import { Button } from '../../ui/button';

async function importFile(file: File): Promise<string> {
  checkMissionFileSize(file.size);
  return kernel.importMission(new Uint8Array(await file.arrayBuffer()), file.name);
}

export function OpenFileButton({ onOpen }: { onOpen(mission: string): void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [isBusy, setBusy] = useState(false);

  function onChange({ currentTarget: input }: ChangeEvent<HTMLInputElement>): void {
    const file = input.files?.[0];
    // Else picking the same file again would go unnoticed.
    input.value = '';
    if (!file) return;
    setBusy(true);
    importFile(file)
      .finally(() => setBusy(false))
      .then(onOpen, (error: unknown) =>
        notify({ tone: 'failed', text: `${file.name} was not opened. ${messageOf(error)}` }),
      );
  }

  return (
    <>
      <Button
        variant="quiet"
        icon={FolderOpen}
        aria-busy={isBusy}
        onClick={() => isBusy || picker.current?.click()}
      >
        {isBusy ? 'Opening…' : 'Open a mission file…'}
      </Button>
      <input ref={picker} type="file" hidden onChange={onChange} />
    </>
  );
}
