import type { ToolOutput } from '../../core/tool';
import type { CodeData } from '../../core/tool-data';
import { countOf } from '../../core/wording';

/** The approval and the mission's diff show every change. A model needs only the gist. */
const MAX_LISTED_CHANGES = 15;
const MAX_SUMMARY_LENGTH = 80;

/** Such as `ValueError: no rows`, or the line that names a limit. */
const ERROR_LINE = /^([\w.]+(Error|Exception|Exit)\b|.* time limit)/;

export interface Script {
  language: 'python' | 'javascript';
  code: string;
  timeoutMs: number;
}

function joinSections(sections: (string | null)[]): string {
  return sections
    .map((section) => section?.trimEnd())
    .filter(Boolean)
    .join('\n\n');
}

function printed({ stdout, stderr }: CodeData): string {
  return joinSections([stdout, stderr && `stderr:\n${stderr}`]);
}

function oneLine(text: string): string {
  const letters = [...(text.trim().split('\n', 1)[0] ?? '')];
  return (
    letters.slice(0, MAX_SUMMARY_LENGTH).join('') + (letters.length > MAX_SUMMARY_LENGTH ? '…' : '')
  );
}

function listChanges(changes: string[]): string {
  const more = changes.length - MAX_LISTED_CHANGES;
  const rest = more > 0 ? [`… and ${countOf(more, 'more change')}`] : [];
  return [...changes.slice(0, MAX_LISTED_CHANGES), ...rest].join('\n');
}

export function reportSuccess(script: Script, data: CodeData, changes: string[]): ToolOutput {
  const output = joinSections([printed(data), data.result && `Result: ${data.result}`]);
  const changed = changes.length > 1 ? countOf(changes.length, 'file change') : changes[0];
  return {
    text: joinSections([output, listChanges(changes)]) || 'The code ran and printed nothing.',
    summary: oneLine(changed ?? data.result ?? data.stdout) || 'No output',
    data,
    view: { kind: 'code', language: script.language, code: script.code, output },
  };
}

export function reportFailure(script: Script, data: CodeData, error: string): ToolOutput {
  const output = joinSections([printed(data), error]);
  const cause = error.split('\n').findLast((line) => ERROR_LINE.test(line));
  return {
    failed: true,
    text: joinSections(['The run failed, and no file was changed.', output]),
    summary: oneLine(cause ?? error),
    data: { ...data, result: null },
    view: { kind: 'code', language: script.language, code: script.code, output },
  };
}
