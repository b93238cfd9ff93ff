import type { Files } from '../../core/files';
import { extensionOf, HOME } from '../../core/paths';
import type { Findings } from '../sandbox/script/contract';

const IMAGE_EXTENSIONS = ['png', 'svg', 'jpg', 'jpeg', 'webp'];

export interface Figure {
  path: string;
  hash: string;
  title: string;
}

/** The images among the saved figures. The code may have moved or deleted some since. */
export function findFigures({ figures }: Findings, files: Files): Figure[] {
  if (figures.length === 0) return [];
  const hashes = new Map(files.walk(HOME).map(({ path, hash }) => [path, hash]));
  const titles = new Map(figures.map(({ path, title }) => [path.normalize('NFC'), title]));
  return [...titles].flatMap(([path, title]) => {
    const hash = hashes.get(path);
    return hash && IMAGE_EXTENSIONS.includes(extensionOf(path)) ? [{ path, hash, title }] : [];
  });
}

export function glyphWarnings({ missingGlyphs }: Findings): string[] {
  if (missingGlyphs === '') return [];
  return [
    `Warning: the figure's font cannot draw ${JSON.stringify(missingGlyphs)}, so it shows boxes there. Use other labels, or make_chart, which uses the browser's fonts.`,
  ];
}
