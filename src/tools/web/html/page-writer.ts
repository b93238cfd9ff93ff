import { Refusal } from '../../../core/errors';
import {
  type Attributes,
  breakAround,
  type Dress,
  dressOf,
  isSkipped,
  listItem,
  oneLine,
  resolveLink,
} from './elements';
import { Output } from './output';
import { Table } from './table';

/** Browsers stop at 512. Unclosed tags on old pages go deeper, and each level slows the parser. */
const MAX_DEPTH = 2000;

/** Each level that rewrites its content copies it. Real pages need about ten. */
const MAX_DRESSED_DEPTH = 40;

/** Links and spanning cells make text grow. No page that is within its size limit comes near this. */
const MAX_WORK = 40_000_000;

/** What an element's content needs to know of the elements around it. */
interface Scope {
  /** Shared with the parent, unless the element rewrites its content. */
  output: Output;
  dressedDepth: number;
  isSkipped: boolean;
  isVerbatim: boolean;
  isInArticle: boolean;
  table: Table | null;
  /** The next number of an ordered list. */
  counter: { next: number } | null;
  close(): void;
}

/** Takes a parser's events, and writes the page as Markdown. */
export class PageWriter {
  private title = '';
  private readonly mains: string[] = [];
  private readonly articles: string[] = [];
  private readonly outer: Scope[] = [];
  private work = 0;
  private scope: Scope = {
    output: new Output(),
    dressedDepth: 0,
    isSkipped: false,
    isVerbatim: false,
    isInArticle: false,
    table: null,
    counter: null,
    close() {},
  };

  constructor(private base: string) {}

  open(name: string, attributes: Attributes): void {
    if (this.outer.length > MAX_DEPTH) throw tooTangled();
    const parent = this.scope;
    this.outer.push(parent);
    const isSiteFooter = name === 'footer' && !parent.isInArticle;
    const skips = parent.isSkipped || isSiteFooter || isSkipped(name, attributes);
    const scope = { ...parent, isSkipped: skips, close(): void {} };
    this.scope = scope;
    if (skips) return;
    const gap = breakAround(name);
    if (scope.isVerbatim) parent.output.add(name === 'br' ? gap : '');
    else parent.output.flow(gap);
    const dress = scope.isVerbatim ? null : this.enter(name, attributes);
    const isDressed = dress !== null && scope.dressedDepth++ < MAX_DRESSED_DEPTH;
    if (isDressed) scope.output = new Output();
    scope.close = () => {
      if (isDressed) parent.output.flow(this.counted(dress(scope.output.toText())));
      else if (dress) parent.output.flow(' ');
      if (!parent.isVerbatim) parent.output.flow(gap);
    };
  }

  close(): void {
    this.scope.close();
    this.scope = this.outer.pop() ?? this.scope;
  }

  text(text: string): void {
    const { isSkipped, isVerbatim, output } = this.scope;
    if (isSkipped) return;
    if (isVerbatim) output.add(text);
    else output.flow(text.replace(/\s+/g, ' '));
  }

  /** The part that the page marks as its content, where it marks one. */
  finish(): { title: string; text: string } {
    const whole = this.scope.output.toText().trim();
    const article = this.articles.find((text) => text.length > whole.length / 2);
    const text = this.mains.join('\n\n') || (this.articles.length === 1 && article) || whole;
    return { title: this.title, text };
  }

  /** Notes in the scope what the element changes, and gives how it rewrites its content. */
  private enter(name: string, attributes: Attributes): Dress | null {
    const { scope } = this;
    if (name === 'main' || attributes.role === 'main') return this.keepIn(this.mains);
    switch (name) {
      case 'article':
        return this.keepIn(this.articles);
      case 'title':
        return (text) => {
          this.title ||= oneLine(text);
          return '';
        };
      case 'base':
        this.base = resolveLink(attributes.href ?? '', this.base) ?? this.base;
        return null;
      case 'img':
        this.text(attributes.alt ? ` ${attributes.alt} ` : '');
        return null;
      case 'ol':
      case 'ul':
        scope.counter = name === 'ol' ? { next: Number(attributes.start) || 1 } : null;
        return null;
      case 'li':
        scope.output.flow('\n');
        return listItem(scope.counter ? `${scope.counter.next++}.` : '-');
      case 'table':
      case 'tr':
      case 'td':
      case 'th':
        return this.enterTable(name, attributes);
      default:
        scope.isVerbatim = name === 'pre';
        return dressOf(name, attributes, this.base);
    }
  }

  private enterTable(name: string, attributes: Attributes): Dress {
    const { table } = this.scope;
    if (name === 'table') {
      if (table) table.isLayout = true;
      const inner = new Table((length) => this.count(length));
      this.scope.table = inner;
      return (caption) =>
        `\n\n${[caption.trim(), inner.toText()].filter(Boolean).join('\n\n')}\n\n`;
    }
    if (!table) return (text) => ` ${text} `;
    return (text) => {
      if (name !== 'tr') table.addCell(text, attributes, name === 'th');
      else table.endRow();
      return name === 'tr' ? text : '';
    };
  }

  /** Only the outermost counts, so that nothing is given twice. */
  private keepIn(parts: string[]): Dress | null {
    if (this.scope.isInArticle) return null;
    this.scope.isInArticle = true;
    return (text) => {
      if (text.trim() !== '') parts.push(text.trim());
      return text;
    };
  }

  private counted(text: string): string {
    this.count(text.length);
    return text;
  }

  private count(length: number): void {
    this.work += length;
    if (this.work > MAX_WORK) throw tooTangled();
  }
}

function tooTangled(): Refusal {
  return new Refusal('This page is too tangled to read as text. Download it with save_as.');
}
