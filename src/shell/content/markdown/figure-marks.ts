import type { ElementContent, Parent, Root, RootContent, Text } from 'hast';
import { findFigures } from '../../../core/figures';

function split({ value }: Text, figures: readonly string[]): ElementContent[] {
  const parts: ElementContent[] = [];
  let end = 0;
  for (const { text, index } of findFigures(value)) {
    if (!figures.includes(text)) continue;
    const children: Text[] = [{ type: 'text', value: text }];
    parts.push(
      { type: 'text', value: value.slice(end, index) },
      { type: 'element', tagName: 'mark', properties: {}, children },
    );
    end = index + text.length;
  }
  return [...parts, { type: 'text', value: value.slice(end) }];
}

function markWithin(parent: Parent, figures: readonly string[]): void {
  parent.children = parent.children.flatMap((child): RootContent[] => {
    if (child.type === 'element') markWithin(child, figures);
    return child.type === 'text' ? split(child, figures) : [child];
  });
}

/** A rehype plugin that puts each of `figures` in a `mark`, wherever it stands as a whole figure. */
export function markFigures(figures: readonly string[]): (tree: Root) => void {
  return (tree) => {
    if (figures.length > 0) markWithin(tree, figures);
  };
}
