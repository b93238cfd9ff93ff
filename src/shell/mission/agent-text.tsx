import { memo, type ReactNode } from 'react';
import { CodeBlock } from '../content/code-block';
import { Markdown } from '../content/markdown/markdown';
import { Disclosure } from '../ui/disclosure';
import { splitJsonBlocks } from './json-blocks';

/** Text that one agent wrote for another, with its fenced JSON folded away. */
export const AgentText = memo(function AgentText({
  text,
  folder,
}: {
  text: string;
  folder: string;
}): ReactNode {
  const { prose, blocks } = splitJsonBlocks(text);
  return (
    <>
      <Markdown text={prose} folder={folder} />
      {blocks.length > 0 && (
        <Disclosure variant="note" summary="Details as JSON">
          <CodeBlock text={blocks.join('\n\n')} />
        </Disclosure>
      )}
    </>
  );
});
