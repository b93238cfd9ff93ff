import { CirclePlay } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Demo } from '../../core/mission-file';
import { openReplay } from '../state/navigation';
import { useLoad } from '../ui/loaded';
import styles from './welcome.module.css';

function demoAddress(file: string): string {
  return new URL(`${import.meta.env.BASE_URL}demos/${file}`, document.baseURI).href;
}

async function loadDemos(signal: AbortSignal): Promise<Demo[]> {
  const response = await fetch(demoAddress('index.json'), { signal });
  if (!response.ok) throw new Error('The site has no demos.');
  return response.json();
}

/** A site without them, or a tab without a connection, shows nothing here. */
export function Demos(): ReactNode {
  const state = useLoad(loadDemos);
  if (state && 'failure' in state) return null;
  return (
    <>
      <h3>Or watch a recorded mission</h3>
      <div className={styles.demos}>
        {state?.value.map(({ file, title, brain }) => (
          <button
            key={file}
            type="button"
            onClick={({ detail: clicks }) => clicks < 2 && openReplay(demoAddress(file))}
          >
            <CirclePlay />
            <span>{title}</span>
            <small>{brain}</small>
          </button>
        ))}
      </div>
    </>
  );
}
