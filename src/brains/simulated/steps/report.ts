import { fileLink, parseLink } from '../../../core/links';
import { nameOf, parentOf } from '../../../core/paths';
import type { StepReport } from '../../../core/tool-data';
import { call } from '../calls';
import { bullets, escapeText, linkToFile, paragraphs } from '../markdown';
import type { Job } from '../replay';
import type { Assignment } from './assignment';

/** Writes the report from the other steps' outputs, and gives the mission's answer. */
export function* writeReport(
  { title, path, isProfile }: Assignment & { job: 'write' },
  inputs: StepReport[],
): Job {
  const outputs = inputs.map(({ output }) => output.split('\n\n'));
  const [first = [], ...others] = outputs;
  const findings = bullets(others.map(([finding = '']) => finding));
  const body = isProfile
    ? [
        ...first.slice(0, 2),
        findings && '## Findings',
        findings,
        ...others.flatMap((parts, index) => [
          `## ${escapeText(inputs[index + 1]?.title ?? '')}`,
          ...parts,
        ]),
        '## The columns',
        ...first.slice(2),
      ]
    : [...first.slice(0, 2), ...others.flatMap((parts) => parts.slice(1)), ...first.slice(2)];
  const content = withRelativeLinks(paragraphs(`# ${escapeText(title)}`, ...body), parentOf(path));
  yield* call('write_file', { path, content: `${content}\n` });
  const summary = isProfile
    ? [...first.slice(0, 2), findings, 'About the data:', first.at(-1)]
    : first;
  return paragraphs(...summary, `The report is ${linkToFile(path, nameOf(path))}.`);
}

/** A report keeps working when its folder is moved or downloaded. */
export function withRelativeLinks(markdown: string, folder: string): string {
  return markdown.replace(/(?<=(?<!\\)\]\()atrium:file\/[^)]+/g, (href) => {
    const link = parseLink(href);
    if (link?.kind !== 'file') return href;
    const from = folder.split('/');
    const to = link.path.split('/');
    const shared = from.findIndex((name, index) => name !== to[index]);
    const kept = shared < 0 ? from.length : shared;
    const relative = [...from.slice(kept).map(() => '..'), ...to.slice(kept)].join('/');
    return fileLink(relative).slice(fileLink('').length);
  });
}
