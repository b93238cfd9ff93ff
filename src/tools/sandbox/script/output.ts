import { countOf } from '../../../core/wording';

/** Keeps the start and the end of a text of any length, in bounded memory. */
export class Output {
  private head = '';
  private tail = '';
  private length = 0;
  private readonly half: number;

  constructor(limit: number) {
    this.half = Math.floor(limit / 2);
  }

  write(text: string): void {
    const room = this.half - this.head.length;
    this.head += text.slice(0, room);
    this.tail += text.slice(room);
    this.length += text.length;
    // Trimming at every write would copy the tail for each printed line.
    if (this.tail.length > 4 * this.half) this.tail = this.tail.slice(-this.half);
  }

  toString(): string {
    if (this.length <= 2 * this.half) return this.head + this.tail;
    // A cut must not leave half of an emoji.
    const head = this.head.replace(/[\ud800-\udbff]$/, '');
    const tail = this.tail.slice(-this.half).replace(/^[\udc00-\udfff]/, '');
    const omitted = countOf(this.length - head.length - tail.length, 'character');
    return `${head}\n[… ${omitted} left out. Write long output to a file. …]\n${tail}`;
  }
}

export function shorten(text: string, limit: number): string {
  const output = new Output(limit);
  output.write(text);
  return output.toString();
}
