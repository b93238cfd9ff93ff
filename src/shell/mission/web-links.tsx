import type { ReactNode } from 'react';
import type { Source } from '../../core/tool';
import { usePage } from '../ui/paged';
import styles from './result-view.module.css';

/** A page of search results. */
const FIRST_LINKS = 8;

/** The title is the page's own claim, so the host always stands beside it. */
function WebLink({ title, url }: Source): ReactNode {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return title || url;
  return (
    <>
      <a href={url} title={url} target="_blank" rel="noreferrer">
        {title || url}
      </a>{' '}
      <small>{new URL(url).host}</small>
    </>
  );
}

interface WebLinksProps {
  label: string;
  links: readonly (Source & { snippet?: string })[];
}

export function WebLinks({ label, links }: WebLinksProps): ReactNode {
  const { shown, more } = usePage(links, FIRST_LINKS);
  return (
    <div>
      <ol className={styles.links} aria-label={label}>
        {shown.map(({ title, url, snippet }) => (
          <li key={`${url} ${title}`}>
            <WebLink title={title} url={url} />
            {snippet && <p>{snippet}</p>}
          </li>
        ))}
      </ol>
      {more}
    </div>
  );
}
