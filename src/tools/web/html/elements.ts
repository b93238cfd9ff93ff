// What each element means for a page's text.

import { isWebAddress } from '../address';

export type Attributes = Record<string, string | undefined>;

/** Rewrites the text of an element's content. */
export type Dress = (content: string) => string;

const wordsOf = (list: string): Set<string> => new Set(list.split(' '));

const NOT_CONTENT = wordsOf('script style template noscript svg iframe nav select textarea dialog');
const NOT_CONTENT_ROLES = wordsOf('navigation search banner contentinfo');
/** Wikipedia's footnote marks, edit links and boxes of related pages. */
const NOT_CONTENT_CLASS = /(^|\s)(mw-editsection|mw-cite-backlink|navbox)(\s|$)/;
const HIDING_STYLE = /display:\s*none|visibility:\s*hidden/i;

const PARAGRAPHS = wordsOf(
  'p blockquote ul ol dl hr figure section article main header footer aside',
);
const LINES = wordsOf(
  'div br dt dd figcaption summary details address form fieldset option center',
);

export function isSkipped(name: string, attributes: Attributes): boolean {
  const { hidden, role = '', style = '', class: classes = '' } = attributes;
  // A page may hide its whole body until its scripts have run.
  if (name === 'html' || name === 'body') return false;
  return (
    NOT_CONTENT.has(name) ||
    NOT_CONTENT_ROLES.has(role) ||
    NOT_CONTENT_CLASS.test(classes) ||
    (name === 'sup' && /(^|\s)reference(\s|$)/.test(classes)) ||
    (hidden !== undefined && hidden !== 'until-found') ||
    HIDING_STYLE.test(style)
  );
}

/** What sets the element apart from the text before and after it. */
export function breakAround(name: string): string {
  if (PARAGRAPHS.has(name)) return '\n\n';
  return LINES.has(name) ? '\n' : '';
}

/** Null for an element that leaves its content as it is. */
export function dressOf(name: string, { href }: Attributes, base: string): Dress | null {
  if (/^h[1-6]$/.test(name))
    return (text) => `\n\n${'#'.repeat(Number(name[1]))} ${oneLine(text)}\n\n`;
  switch (name) {
    case 'a':
      return href && !href.startsWith('#') ? linkTo(href, base) : null;
    case 'pre':
      return (text) => `\n\n\`\`\`\n${text.replace(/^\n/, '').trimEnd()}\n\`\`\`\n\n`;
    // Without their marks, 10⁶ would read as 106, and a price that is struck out as the price.
    case 'sup':
      return around('^(', ')');
    case 'sub':
      return around('_(', ')');
    case 'del':
    case 's':
    case 'strike':
      return around('~~', '~~');
    default:
      return null;
  }
}

export function listItem(marker: string): Dress {
  return (text) => (text.trim() ? `${marker} ${text.trim().replace(/\n+/g, '\n  ')}\n` : '');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Null unless it gives a web address. */
export function resolveLink(href: string, base: string): string | null {
  const address = URL.canParse(href, base) ? new URL(href, base).href : '';
  return isWebAddress(address) ? address : null;
}

function linkTo(href: string, base: string): Dress | null {
  const address = resolveLink(href, base);
  return address ? around('[', `](${address})`) : null;
}

/** Keeps the spaces at the edges, which part it from the words beside it. */
function around(opening: string, closing: string): Dress {
  return (text) => {
    const line = oneLine(text);
    if (line === '') return text;
    return `${/^\s/.test(text) ? ' ' : ''}${opening}${line}${closing}${/\s/.test(text.at(-1) ?? '') ? ' ' : ''}`;
  };
}
