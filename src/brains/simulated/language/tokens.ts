export interface Token {
  kind: 'word' | 'number' | 'date' | 'quoted' | 'symbol';
  /** As typed, without quotation marks. */
  text: string;
  /** In lower case, without accents or apostrophes. */
  key: string;
  start: number;
  end: number;
}

const TOKEN = new RegExp(
  [
    /“(?<curly>[^”]*)”|"(?<double>[^"]*)"|`(?<tick>[^`]*)`/,
    /(?<![\p{L}\p{N}])['‘](?<single>.+?)['’](?![\p{L}\p{N}])/u,
    /(?<date>\d{4}-\d\d(?:-\d\d)?(?!\d)|\d{1,4}[/.]\d{1,2}[/.]\d{2,4})/,
    /(?<number>(?:(?<![\p{L}\p{N}])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\p{L}\p{N}])\.\d+))/u,
    /(?<word>\p{L}[\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)*(?:(?<=s)['’])?)/u,
    /[<>!=]=|<>|[^\s_]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

export function tokenize(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map((match) => {
    const { curly, double, tick, single, date, number, word } = match.groups ?? {};
    const quoted = curly ?? double ?? tick ?? single;
    const plain = date ? 'date' : number ? 'number' : word ? 'word' : 'symbol';
    return {
      kind: quoted === undefined ? plain : 'quoted',
      text: quoted ?? match[0],
      key: fold(quoted ?? match[0]),
      start: match.index,
      end: match.index + match[0].length,
    };
  });
}

function fold(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/['’]s$|['’]|[\u0300-\u036f]/g, '');
}

export function wordsOf(tokens: Token[]): string[] {
  return tokens.filter(({ kind }) => kind !== 'symbol').map(({ key }) => key);
}

/** A word with its likely singular and plural. A wrong guess is no word, so it matches nothing. */
export function formsOf(word: string): string[] {
  if (word.length < 3 || /\d$/.test(word)) return [word];
  const plural = /[^aeiou]y$/.test(word)
    ? `${word.slice(0, -1)}ies`
    : word + (/(s|x|z|ch|sh)$/.test(word) ? 'es' : 's');
  return [
    word,
    plural,
    word.replace(/ies$/, 'y'),
    word.replace(/(?<=s|x|z|ch|sh)es$/, ''),
    word.replace(/(?<=[^s])s$/, ''),
    word.replace(/person$/, 'people'),
  ];
}
