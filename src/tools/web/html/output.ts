/** Text that grows at its end. */
export class Output {
  private readonly parts: string[] = [];
  /** Starts as if after a word, so that a leading space is kept. */
  private ending = 'x';

  add(text: string): void {
    if (text === '') return;
    this.parts.push(text);
    this.ending = (this.ending + text.slice(-2)).slice(-2);
  }

  /** Adds no space or line break that is already there. */
  flow(text: string): void {
    const breaks = /^\n{0,2}/.exec(text)?.[0].length ?? 0;
    const present = /\n*$/.exec(this.ending)?.[0].length ?? 0;
    const isSpaceTwice = text.startsWith(' ') && /\s$/.test(this.ending);
    this.add(text.slice(isSpaceTwice ? 1 : Math.min(breaks, present)));
  }

  toText(): string {
    return this.parts.join('');
  }
}
