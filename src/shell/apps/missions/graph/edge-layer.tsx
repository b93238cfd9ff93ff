import type { ReactNode } from 'react';
import type { Edge } from './edges';
import styles from './graph.module.css';
import type { GraphLayout } from './layout';

/** In the order of drawing. */
const KINDS = ['ahead', 'passed', 'ancestry'] as const;

interface EdgeLayerProps {
  layout: GraphLayout;
  started: ReadonlySet<string>;
  ancestry: ReadonlySet<string>;
}

/** All edges of a kind are one path, so the page holds six of them for any plan. */
export function EdgeLayer({ layout, started, ancestry }: EdgeLayerProps): ReactNode {
  const kinds: Record<(typeof KINDS)[number], Edge[]> = { ahead: [], passed: [], ancestry: [] };
  for (const edge of layout.edges) {
    if (edge.target.some((id) => ancestry.has(id))) kinds.ancestry.push(edge);
    else kinds[edge.target.some((id) => started.has(id)) ? 'passed' : 'ahead'].push(edge);
  }
  return (
    <svg className={styles.edges} aria-hidden="true">
      {layout.frames.map((box) => (
        <rect key={`${box.x} ${box.y}`} {...box} rx={layout.size.gap * 2 + 2} />
      ))}
      {KINDS.map((kind) => (
        <g key={kind} data-kind={kind}>
          <path d={kinds[kind].map(({ line }) => line).join('')} />
          <path d={kinds[kind].map(({ arrow }) => arrow).join('')} />
        </g>
      ))}
    </svg>
  );
}
