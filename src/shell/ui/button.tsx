import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './button.module.css';
import { Tooltip } from './tooltip';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
}

export function Button({
  variant = 'plain',
  icon: Icon,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button type="button" className={styles.button} data-variant={variant} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  label: string;
  icon: LucideIcon;
  variant?: 'quiet' | 'primary';
}

export function IconButton({
  label,
  icon: Icon,
  variant = 'quiet',
  ...rest
}: IconButtonProps): ReactNode {
  return (
    <Tooltip text={label}>
      <button
        type="button"
        aria-label={label}
        className={styles.icon}
        data-variant={variant}
        {...rest}
      >
        <Icon />
      </button>
    </Tooltip>
  );
}

export function ButtonRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}
