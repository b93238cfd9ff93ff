import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import styles from './disclosure.module.css';

interface DisclosureProps {
  summary: ReactNode;
  /** A `row` fills its line; a `note` is a small aside. */
  variant?: 'row' | 'note';
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content is mounted, and so loaded, only while it is open. */
export function Disclosure({
  summary,
  variant = 'row',
  startsOpen = false,
  children,
}: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      className={styles.details}
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary className={styles[variant]}>
        {summary}
        <ChevronRight className={styles.chevron} />
      </summary>
      {isOpen && <div className={styles.content}>{children}</div>}
    </details>
  );
}
