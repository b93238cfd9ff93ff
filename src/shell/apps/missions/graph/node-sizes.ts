/** A step of zoom. The graph flows again at each, so text keeps a readable size and nothing is off to the side. */
export interface NodeSize {
  name: 'card' | 'row' | 'compact' | 'chip' | 'dot' | 'speck';
  minWidth: number;
  maxWidth: number;
  height: number;
  /** Between nodes with no edge between them. */
  gap: number;
  /** The least room for the edges between two layers. */
  layerGap: number;
  /** It has a line for what the step is doing. */
  hasActivity: boolean;
}

/** Largest first. */
export const NODE_SIZES: readonly [NodeSize, ...NodeSize[]] = [
  {
    name: 'card',
    minWidth: 190,
    maxWidth: 280,
    height: 70,
    gap: 12,
    layerGap: 40,
    hasActivity: true,
  },
  {
    name: 'row',
    minWidth: 156,
    maxWidth: 260,
    height: 48,
    gap: 8,
    layerGap: 32,
    hasActivity: true,
  },
  {
    name: 'compact',
    minWidth: 124,
    maxWidth: 220,
    height: 36,
    gap: 4,
    layerGap: 24,
    hasActivity: true,
  },
  {
    name: 'chip',
    minWidth: 96,
    maxWidth: 220,
    height: 20,
    gap: 3,
    layerGap: 20,
    hasActivity: false,
  },
  { name: 'dot', minWidth: 20, maxWidth: 20, height: 20, gap: 3, layerGap: 16, hasActivity: false },
  { name: 'speck', minWidth: 8, maxWidth: 8, height: 8, gap: 2, layerGap: 12, hasActivity: false },
];

/** A mean letter of a title, and the icon and padding beside it. */
const TITLE = { letter: 6.5, rest: 32 };

/** Wider than this, too few steps are in view at once. */
const MAX_WIDTH_FOR_TITLE = 200;

/** The sizes, widened for these titles. Many steps tend to differ only in their last words. */
export function sizesFor(titles: readonly string[]): NodeSize[] {
  const longest = titles.reduce((most, { length }) => Math.max(most, length), 0);
  const wanted = Math.min(Math.ceil(longest * TITLE.letter + TITLE.rest), MAX_WIDTH_FOR_TITLE);
  return NODE_SIZES.map((size) =>
    size.hasActivity ? { ...size, minWidth: Math.max(size.minWidth, wanted) } : size,
  );
}
