import { z } from 'zod';
import { displayPath, HOME } from '../../core/paths';
import { defineTool, type Tool, type ToolOutput } from '../../core/tool';
import type { InfoData } from '../../core/tool-data';
import { countOf, formatSize } from '../../core/wording';
import { presentListing } from './listing';
import { filesAt, findFolder, findNode, toListedFile } from './nodes';

export const listDir: Tool = defineTool({
  name: 'list_dir',
  isContained: true,
  description: 'List the files and folders in one folder. To look inside subfolders too, use glob.',
  parameters: z.object({
    path: z.string().optional().describe('A folder, such as Downloads. Default: Home.'),
  }),
  async run({ path = HOME }, { files }): Promise<ToolOutput> {
    const folder = findFolder(files, path).path;
    const nodes = files.list(folder);
    const summary = `${displayPath(folder)} has ${countOf(nodes.length, 'item')}`;
    return presentListing(folder, nodes, summary);
  },
});

export const fileInfo: Tool = defineTool({
  name: 'file_info',
  isContained: true,
  description: 'Give the size and last change of a file, or the size and file count of a folder.',
  parameters: z.object({ path: z.string().describe('A file or folder.') }),
  async run({ path }, { files }): Promise<ToolOutput> {
    const node = findNode(files, path);
    const contents = filesAt(files, node);
    const size = contents.reduce((sum, file) => sum + file.size, 0);
    const { modified } = node;
    const what = node.kind === 'file' ? 'file' : `folder of ${countOf(contents.length, 'file')}`;
    const summary = `${displayPath(node.path)}: ${what}, ${formatSize(size)}`;
    return {
      text: `${summary}\nBytes: ${size}\nModified: ${new Date(modified).toISOString()}`,
      summary,
      data: { ...toListedFile(node), size, modified, files: contents.length } satisfies InfoData,
    };
  },
});
