import { fileLink, suggestionLink } from '../../core/links';
import { displayPath, HOME, nameOf, parentOf } from '../../core/paths';

/** Keeps a person's text as text. An underscore inside a word is not markup, so it stays readable. */
export function escapeText(text: string): string {
  return text
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replace(/[\\`*[\]<>|@]|~(?!\/)|&(?=#?\w+;)|:(?=\/\/)|(?<=\bwww)\./gi, '\\$&')
    .replace(/(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+-](?=[\s#])/gu, '\\$&');
}

/** For places that show no Markdown, such as a plan's summary. */
export function plainText(markdown: string): string {
  return markdown.replace(/\[(.*?)\]\(atrium:[^)]*\)/g, '$1').replace(/\\(.)/g, '$1');
}

export function bold(text: string): string {
  return `**${escapeText(text.trim())}**`;
}

export function quote(text: string): string {
  return `“${text}”`;
}

/** Escaped, and in quotation marks. */
export function cite(text: string): string {
  return quote(escapeText(text));
}

/** A file's name, with its folder unless that is Home. */
export function labelOfPath(path: string): string {
  return parentOf(path) === HOME ? nameOf(path) : displayPath(path);
}

export function labelOfFolder(path: string): string {
  return path === HOME ? 'Home' : displayPath(path);
}

export function linkToFile(path: string, label = labelOfPath(path)): string {
  return `[${escapeText(label)}](${fileLink(path)})`;
}

export function suggest(goal: string, label = goal): string {
  return `[${escapeText(label)}](${suggestionLink(goal)})`;
}

export function joinWords(words: string[], conjunction = 'and'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** The cells are Markdown already. */
export function grid(headers: string[], rows: string[][], isNumeric: boolean[] = []): string {
  const rule = headers.map((_, index) => (isNumeric[index] ? '---:' : '---'));
  return [headers, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}
