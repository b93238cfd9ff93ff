import { z } from 'zod';
import { displayPath, HOME } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import { defineTool, type Tool, type ToolOutput } from '../../core/tool';
import { countOf } from '../../core/wording';
import { compileGlob } from './glob-pattern';
import { presentListing } from './listing';
import { findFolder } from './nodes';
import { Pacer } from './pacer';
import { patternSchema } from './regex';

export const glob: Tool = defineTool({
  name: 'glob',
  isContained: true,
  description:
    'Find files and folders by name, in a folder and all its subfolders. Letter case is ignored. To search inside files, use grep.',
  parameters: z.object({
    pattern: patternSchema
      .min(1)
      .describe('Such as *.csv, *budget*, *.{jpg,png} or Documents/**/*.md.'),
    path: z.string().optional().describe('The folder to search. Default: all files.'),
  }),
  async run({ pattern, path = HOME }, { files, signal }): Promise<ToolOutput> {
    const root = findFolder(files, path).path;
    const isMatch = await compileGlob(pattern, root);
    const pacer = new Pacer(signal);
    const found: FileNode[] = [];
    for (const node of files.walk(root)) {
      if (pacer.isDue()) await pacer.pause();
      if (isMatch(node)) found.push(node);
    }
    const count = countOf(found.length, 'match', 'matches');
    return presentListing(root, found, `${count} for ${pattern} in ${displayPath(root)}`);
  },
});
