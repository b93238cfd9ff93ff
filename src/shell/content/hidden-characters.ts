/** Characters that take no room, or that reorder the text around them. */
const HIDDEN = /(?![\t\n])[\p{Cc}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

export function reveal(text: string): string {
  return text.replace(HIDDEN, (character) =>
    character === '\r'
      ? '‹CR›'
      : `‹U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}
