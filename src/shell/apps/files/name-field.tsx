import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { extensionOf } from '../../../core/paths';
import { notifyFailure } from '../../state/notices';
import { Input } from '../../ui/field';
import { isComposing } from '../../ui/keys';

interface NameFieldProps {
  label: string;
  name: string;
  /** If it fails, the field stays open with what was typed. */
  save(name: string): Promise<void>;
  onClose(): void;
}

/** Enter and leaving the field save it; Esc does not. */
export function NameField({ label, name, save, onClose }: NameFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const isSettled = useRef(false);

  useEffect(() => {
    const extension = extensionOf(name);
    input.current?.focus();
    input.current?.setSelectionRange(
      0,
      name.length - (extension === '' ? 0 : extension.length + 1),
    );
  }, [name]);

  function settle(typed: string): void {
    if (isSettled.current) return;
    isSettled.current = true;
    const saving = typed === '' || typed === name ? Promise.resolve() : save(typed);
    saving.then(onClose, (error: unknown) => {
      isSettled.current = false;
      notifyFailure(error);
    });
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (isComposing(event)) return;
    if (event.key === 'Enter') settle(event.currentTarget.value.trim());
    if (event.key === 'Escape') settle(name);
  }

  return (
    <Input
      ref={input}
      aria-label={label}
      placeholder={label}
      defaultValue={name}
      spellCheck={false}
      onKeyDown={onKeyDown}
      onBlur={(event) => settle(event.currentTarget.value.trim())}
    />
  );
}
