// A model's report or answer, carried over to new data. Each block is refreshed, says nothing about
// the data, or is marked stale. The marks are in the text itself, so they go wherever it does.

import { lexer, type Token, type Tokens } from 'marked';
import { fileLink, parseLink } from '../../core/links';
import { displayPath, extensionOf, HOME, nameOf, parentOf } from '../../core/paths';
import type { QueryData } from '../../core/tool-data';
import { bullets, escapeText, joinWords, paragraphs } from '../simulated/markdown';
import { withRelativeLinks } from '../simulated/steps/report';
import { type Binding, resolveOrNull } from './binding';
import type { Labels } from './labels';
import type { Input, Recipe, RecordedCall } from './recipe';
import { refreshTable, traceTable } from './traced-tables';

export interface Carrying {
  binding: Binding;
  labels: Labels;
  /** The queries that the text's author could have seen, and that give new figures. */
  sources: RecordedCall[];
  freshResultOf(call: RecordedCall): QueryData | undefined;
}

export const STALE_MARK = '**Stale, written about the earlier data:**';

/** A reader needs to know which rows a result covers. Of more values, only those that changed are stated. */
const MAX_STATED_VALUES = 6;

const LINK = /(!?)\[((?:\\.|[^\]\\])*)\]\((?:<([^>\n]*)>|([^)\s]*))(?:\s+"[^"]*")?\)/g;

export function nameInputs(inputs: Input[]): string {
  return joinWords(
    inputs.map(({ path, reference }) => nameOf(path) + reference.slice(path.length)),
  );
}

/** Plain text. */
export function stateOrigin({ recording, inputs, values }: Recipe): string {
  const isFew = recording.parameters.length <= MAX_STATED_VALUES;
  const stated = recording.parameters.flatMap(({ id, label, value }) =>
    isFew || (values[id] ?? value) !== value ? `${label}: ${values[id] ?? value}` : [],
  );
  const settings = stated.length > 0 ? ` (${stated.join('; ')})` : '';
  return `Run again on ${nameInputs(inputs)}${settings}, with no model.`;
}

/** Puts a notice, in plain sentences, at the head of a Markdown, HTML or text file. */
export function withNotice(text: string, path: string, lead: string, notes: string[]): string {
  if (extensionOf(path) === 'txt') return `[${[lead, ...notes].join(' ')}]\n\n${text}`;
  if (!extensionOf(path).startsWith('htm')) {
    const notice = quoted(paragraphs(escapeText(lead), bullets(notes.map(escapeText))));
    return `${notice}\n\n${text}`;
  }
  const words = [lead, ...notes].join(' ').replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const notice = `<p role="note" style="position:sticky;top:0;z-index:9999;margin:0;padding:12px;background:#fff3d6;color:#5c3c00;font:600 14px sans-serif">${words}</p>`;
  const opening = /<body\b[^>]*>/i.exec(text) ?? /^\s*(<!doctype[^>]*>)?/i.exec(text);
  const at = (opening?.index ?? 0) + (opening?.[0].length ?? 0);
  return text.slice(0, at) + notice + text.slice(at);
}

/** `path` is where the model wrote it. */
export function carryDocument(text: string, path: string, carrying: Carrying): string {
  const { binding } = carrying;
  const { recipe } = binding;
  const folder = parentOf(binding.place(path));
  const earlier = nameInputs(recipe.recording.inputs);
  if (extensionOf(path).startsWith('htm')) {
    const relinked = text.replace(/(?<=\b(?:src|href)=["'])[^"']*/gi, (address) => {
      const target = outputAt(address, parentOf(path), binding);
      return target
        ? withRelativeLinks(`](${fileLink(binding.place(target))})`, folder).slice(2, -1)
        : address;
    });
    const lead = `Stale: a model wrote the text and tables of this page about ${earlier}. Only the charts and files that it links to are new.`;
    return withNotice(relinked, path, `${lead} ${stateOrigin(recipe)}`, recipe.cautions);
  }
  const body = withRelativeLinks(carryMarkdown(text, parentOf(path), carrying), folder);
  const lead = `${stateOrigin(recipe)} What is marked stale was written by a model about ${earlier}, and has not been updated. The other tables and charts are new.`;
  return `${withNotice(body, path, lead, recipe.cautions)}\n`;
}

/** Links to the mission's files come out absolute. */
export function carryMarkdown(text: string, folder: string, carrying: Carrying): string {
  const blocks = lexer(text).filter(({ type }) => type !== 'space');
  const carried = blocks.map((block) => carryBlock(block, folder, carrying));
  const parts: string[] = [];
  for (const [index, block] of blocks.entries()) {
    const fresh = carried[index];
    const old = relink(block.raw.trimEnd(), folder, carrying.binding);
    if (typeof fresh === 'string') parts.push(fresh);
    else if (carried[index - 1] === null) parts.push(`${parts.pop()}\n>\n${quoted(old)}`);
    else parts.push(quoted(paragraphs(STALE_MARK, old)));
  }
  return paragraphs(...parts);
}

/** Null for a block that is stale. */
function carryBlock(block: Token, folder: string, carrying: Carrying): string | null {
  const { binding, labels, sources, freshResultOf } = carrying;
  if (block.type === 'hr') return '---';
  if (block.type === 'heading') {
    const { depth, text } = block as Tokens.Heading;
    const title = labels.isNeutral(text) ? binding.renameInMarkdown(text) : labels.title(text);
    return `${'#'.repeat(depth)} ${title.replaceAll('\n', ' ')}`;
  }
  if (block.type === 'table') {
    const table = block as Tokens.Table;
    const trace = traceTable(table, sources);
    const fresh = trace && freshResultOf(trace.call);
    const headers = table.header.map(({ text }) =>
      // A pivot's headers are values of the data, and come with its result.
      labels.isDated(text) && !fresh?.columns.includes(text)
        ? labels.name(text)
        : binding.renameInMarkdown(text).replace(/(?<!\\)\|/g, '\\|'),
    );
    return trace && fresh ? refreshTable(headers, trace, fresh, binding.rename) : null;
  }
  const links = [...block.raw.matchAll(LINK)];
  const isFresh = ([, , , angled, bare]: RegExpMatchArray): boolean => {
    const target = outputAt(angled ?? bare ?? '', folder, binding);
    return target !== null && !binding.stale.has(target);
  };
  const isOnlyLinks = block.type !== 'code' && labels.isNeutral(block.raw.replace(LINK, ' '));
  if (links.length === 0 || !links.every(isFresh) || !isOnlyLinks) return null;
  const pieces = block.raw.trimEnd().split(/(!?\[(?:\\.|[^\]\\])*\]\([^)]*\))/);
  return pieces
    .map((piece, place) =>
      place % 2 === 0 ? binding.renameInMarkdown(piece) : relink(piece, folder, binding, labels),
    )
    .join('');
}

/** Points each link at the new file. One to a file that is not made again keeps leading to the old. */
function relink(text: string, folder: string, binding: Binding, labels?: Labels): string {
  return text.replace(
    LINK,
    (whole, image: string, label: string, angled?: string, bare?: string) => {
      const address = angled ?? bare ?? '';
      const output = outputAt(address, folder, binding);
      const path = output ? binding.place(output) : pathsAt(address, [folder])[0];
      if (!path) return whole;
      const isName =
        output && [nameOf(output), displayPath(output)].includes(label.replaceAll('`', ''));
      const title = labels?.isNeutral(label)
        ? binding.renameInMarkdown(label)
        : (labels?.title(label) ?? label);
      return `${image}[${isName ? escapeText(nameOf(path)) : title}](${fileLink(path)})`;
    },
  );
}

function outputAt(address: string, folder: string, { recipe }: Binding): string | null {
  const { outputs, folder: own } = recipe.recording;
  return pathsAt(address, [folder, own, HOME]).find((path) => outputs.includes(path)) ?? null;
}

function pathsAt(address: string, folders: string[]): string[] {
  const isOutside = /^([a-z][a-z\d+.-]*:|\/\/|#|$)/i.test(address);
  const link = parseLink(isOutside ? address : fileLink('') + address);
  return link?.kind === 'file'
    ? folders.flatMap((each) => resolveOrNull(link.path, each) ?? [])
    : [];
}

function quoted(text: string): string {
  return text.replace(/^/gm, '> ').replace(/^> $/gm, '>');
}
