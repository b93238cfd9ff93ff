import { AlertDialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button, ButtonRow } from './button';
import styles from './overlay.module.css';

interface ConfirmationProps {
  title: string;
  description: string;
  confirmLabel: string;
  onAnswer(isConfirmed: boolean): void;
  children: ReactNode;
}

export function Confirmation(props: ConfirmationProps): ReactNode {
  const { title, description, confirmLabel, onAnswer, children } = props;
  return (
    <Radix.Root open onOpenChange={() => onAnswer(false)}>
      <Radix.Portal>
        <Radix.Overlay className={styles.backdrop}>
          <Radix.Content className={styles.dialog}>
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description>{description}</Radix.Description>
            {children}
            <ButtonRow>
              <Button variant="danger" onClick={() => onAnswer(true)}>
                {confirmLabel}
              </Button>
              <Radix.Cancel asChild>
                <Button>Cancel</Button>
              </Radix.Cancel>
            </ButtonRow>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
