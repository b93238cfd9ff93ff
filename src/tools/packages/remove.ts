import { z } from 'zod';
import { Refusal } from '../../core/errors';
import { defineTool, type Tool } from '../../core/tool';
import type { LoadLock } from './lock';
import { labelOf, normalName, withDependencies } from './package';
import { dataOf } from './rows';
import { discard, readStock } from './stock';

export function removePackage(loadLock: LoadLock): Tool {
  return defineTool({
    name: 'remove_package',
    description: 'Removes an installed Python package. Its dependencies stay.',
    parameters: z.object({ name: z.string().trim().min(1) }),
    // Undo does not reach the shelf, and offline a package cannot be fetched again.
    outside: ({ name }) => ({
      description: `remove the Python package ${name} from this browser`,
      target: `removing the Python package ${normalName(name)}`,
    }),
    async run({ name: typed }, { shelf }) {
      const name = normalName(typed);
      const { installed } = await readStock(shelf, await loadLock());
      if (!installed.has(name)) throw new Refusal(`${typed} is not installed.`);
      const leaving = [...installed.values()].filter((other) =>
        withDependencies([other.name], installed).some((needed) => needed.name === name),
      );
      // Packages that need each other can only go together.
      const own = withDependencies([name], installed);
      const dependents = leaving.filter((other) => !own.includes(other)).map((other) => other.name);
      if (dependents.length > 0) {
        throw new Refusal(`${name} is still needed. First remove ${dependents.join(', ')}.`);
      }
      await discard(
        shelf,
        leaving.map((other) => other.name),
      );
      const summary = `Removed ${leaving.map(labelOf).join(', ')}`;
      return { text: `${summary}.`, summary, data: dataOf(leaving) };
    },
  });
}
