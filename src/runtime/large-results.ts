import { displayPath } from '../core/paths';
import type { Tool, ToolOutput } from '../core/tool';
import { countOf } from '../core/wording';
import type { Run } from './ports';
import { abridge } from './room';

/** The same tool, except that a result too long for its model becomes a file, with a preview in its place. */
export function savingLargeResults(run: Run, tool: Tool): Tool {
  return {
    ...tool,
    async run(args, context): Promise<ToolOutput> {
      const output = await tool.run(args, context);
      if (output.text.length <= context.textBudget) return output;
      const text = run.redactor.text(output.text);
      const size = `The result has ${countOf(text.length, 'character')}, and its middle is left out.`;
      const preview = abridge(text, context.textBudget);
      // A failed call keeps no file, and at Observe the file would make a mere look ask for approval.
      if (output.failed || context.settings.tier === 'observe')
        return { ...output, text: `[${size}]\n${preview}` };
      const path = `${run.journal.state.folder}/results/${tool.name}-${run.newId().slice(-6)}.txt`;
      await context.files.write(path, new TextEncoder().encode(text));
      return { ...output, text: `[${size} All of it is in ${displayPath(path)}.]\n${preview}` };
    },
  };
}
