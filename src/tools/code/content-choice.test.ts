import { describe, expect, it } from 'vitest';
import { MEGABYTE } from '../../core/limits';
import type { FileNode } from '../../core/schemas/files';
import { chooseMoreContent } from './content-choice';

const file = (path: string, megabytes: number) =>
  ({ path, size: megabytes * MEGABYTE }) as FileNode;

describe('choosing content for another run', () => {
  it('prefers the same folder and type as the file that was lacking', () => {
    const files = ['/home/a.csv', '/home/d/a.mp4', '/home/d/a.csv', '/home/d/b.csv'].map((path) =>
      file(path, 60),
    );
    const chosen = chooseMoreContent(files, new Set(['/home/d/a.csv']), '/home/d/a.csv', 0);
    expect(chosen.map(({ path }) => path)).toEqual(['/home/d/a.csv', '/home/d/b.csv']);
  });

  it('refuses once the opened files pass the limit', () => {
    const paths = ['/home/a', '/home/b', '/home/c'];
    const files = paths.map((path) => file(path, 200));
    expect(() => chooseMoreContent(files, new Set(paths), '/home/c', 1)).toThrow('at most 512 MB');
  });
});
