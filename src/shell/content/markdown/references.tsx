import { type ComponentProps, createContext, type ReactNode, use } from 'react';
import type { AppLink } from '../../../core/links';
import { displayPath, nameOf } from '../../../core/paths';
import { suggestGoal } from '../../state/draft';
import { openPath, openSettings } from '../../state/navigation';
import { useFiles } from '../../state/workspace';
import { BlobImage, MissingImage } from '../blob-image';
import { targetOf } from './targets';

/** The folders in which relative paths are looked up. */
export const BaseFolders = createContext<readonly string[]>([]);

function follow(link: AppLink): void {
  if (link.kind === 'file') openPath(link.path);
  else if (link.kind === 'suggest') suggestGoal(link.goal);
  else openSettings('brain');
}

export function MarkdownLink({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const files = useFiles();
  const target = targetOf(href, use(BaseFolders), (path) => files.has(path));
  if (!target) return children;
  if (target.kind === 'outside') {
    return (
      <a href={target.address} title={target.address} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }
  // An anchor wraps with its sentence, which a button does not. Its address is never followed.
  return (
    // biome-ignore lint/a11y/useValidAnchor: see above.
    <a
      href="#atrium"
      title={target.kind === 'file' ? displayPath(target.path) : undefined}
      onClick={(event) => {
        event.preventDefault();
        follow(target);
      }}
    >
      {children}
    </a>
  );
}

export function MarkdownImage({ src = '', alt }: ComponentProps<'img'>): ReactNode {
  const files = useFiles();
  const target = targetOf(src, use(BaseFolders), (path) => files.has(path));
  // Fetching an address that a model wrote would send out whatever it put in that address.
  if (target?.kind !== 'file') {
    return <MissingImage>{alt || 'Image'} (not loaded: it is outside the workspace)</MissingImage>;
  }
  const file = files.get(target.path);
  const name = nameOf(target.path);
  if (!file?.hash) return <MissingImage>{name} is not in the workspace.</MissingImage>;
  return <BlobImage path={file.path} hash={file.hash} alt={alt || name} />;
}
