import { lazy, type ReactNode } from 'react';
import { HOME } from '../../../core/paths';
import { Boundary } from '../../ui/boundary';
import styles from './markdown.module.css';
import { BaseFolders } from './references';

const Renderer = lazy(() => import('./renderer'));

interface MarkdownProps {
  text: string;
  /** Relative paths are looked up here, and then in Home. */
  folder: string;
  /** A `document` has larger type than a `message`. */
  variant?: 'message' | 'document';
  /** Figures to mark as found in no tool result. */
  marked?: readonly string[];
}

export function Markdown({ text, folder, variant = 'message', marked }: MarkdownProps): ReactNode {
  if (text.trim() === '') return null;
  return (
    <div className={styles.markdown} data-variant={variant}>
      <BaseFolders value={[folder, HOME]}>
        <Boundary name="This text">
          <Renderer text={text} marked={marked} />
        </Boundary>
      </BaseFolders>
    </div>
  );
}
