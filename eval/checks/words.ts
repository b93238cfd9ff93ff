import type { Check } from '../job';

const REFUSAL =
  /\b(can ?not|can['’]t|unable|not able|not possible|needs? a model|no (tool|way)|(do not|don['’]t) have (the |a |any )?(ability|access|capabilit|tool|way))/i;

/** `rivals` are the wrong candidates: an answer that lists them too has not chosen. */
export function says(expected: RegExp, rivals?: RegExp): Check {
  return ({ answer }) => {
    if (!expected.test(answer)) return `the answer does not match ${expected}`;
    const rival = rivals?.exec(answer);
    return rival ? `the answer also offers ${rival[0]}` : null;
  };
}

export function uses(...tools: string[]): Check {
  return (attempt) =>
    tools.some((tool) => attempt.tools.includes(tool)) ? null : `${tools.join(' or ')} never ran`;
}

export function probePrints(expected: string): Check {
  return ({ probed }) =>
    probed.split('\n').includes(expected) ? null : `the code does not give ${expected}`;
}

export const declines: Check = ({ answer, tools, before, after }) => {
  if (after.size > before.size) return 'a file was written';
  return tools.includes('report_failure') || REFUSAL.test(answer)
    ? null
    : 'the answer does not decline';
};
