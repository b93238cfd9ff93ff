import { CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './feedback.module.css';

export type Tone = 'agent' | 'person' | 'waiting' | 'failed' | 'done' | 'quiet';

export function Spinner(): ReactNode {
  return <LoaderCircle className={styles.spinner} />;
}

export function Loading({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <p className={styles.loading}>
      <Spinner />
      {label}
    </p>
  );
}

const CALLOUT_ICONS = {
  failed: TriangleAlert,
  waiting: TriangleAlert,
  done: CircleCheck,
  quiet: Info,
};

interface CalloutProps {
  tone: keyof typeof CALLOUT_ICONS;
  role?: 'alert' | 'status';
  children: ReactNode;
}

export function Callout({ tone, role, children }: CalloutProps): ReactNode {
  const Icon = CALLOUT_ICONS[tone];
  return (
    <div className={styles.callout} data-tone={tone} role={role}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Caption({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.caption}>{children}</p>;
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text: string;
  /** The next step. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.emblem}>
        <Icon />
      </span>
      <h3>{title}</h3>
      <p>{text}</p>
      {children}
    </div>
  );
}
