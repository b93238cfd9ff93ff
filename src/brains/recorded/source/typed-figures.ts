// What a model typed into SQL or code that may be a finding about the old data. In doubt it is one:
// a needless mark costs a glance, and a missing one passes an old figure off as new.

import { type Figure, findFigures } from '../../../core/figures';
import { codeAt } from './comparisons';
import type { Site } from './sites';
import { type Language, type Token, tokenize } from './tokens';

/** Units, and sizes of things that are no data. */
const CONSTANTS = new Set([12, 24, 52, 60, 255, 256, 365, 365.25, 1024, 3600, 86_400]);
/** Halves, quarters and weeks. Any other divisor may be a count of last month's days or rows. */
const USUAL_DIVISORS = new Set([2, 4, 7]);
/** Arguments that set how a figure looks or how much is shown. */
const LAYOUT =
  /^(limit|dpi|rotation|bins|(font|label|marker|fig)size|width|height|alpha|pad(start|end)?|[lr]just|head)$/;
/** Formats, colours and dates have digits that are no figures. */
const NO_FIGURES =
  /\{[^{}]*\}|%[\d.,-]*[a-z]|#\w+|\b(19|20)\d\d(-\d\d)*\b|\b(top|bottom|first|last) \d+/gi;
/** With this many digits a number is a measurement, even if it is in no result: the model may have worked it out. */
const TELLING_DIGITS = 4;

export interface Evidence {
  /** The numbers of the results that the model had seen. */
  seen: readonly number[];
  /** Those in the person's own words. */
  given: readonly number[];
  /** The names in those results, such as the best region, that are neither the person's nor parameters. */
  names: ReadonlySet<string>;
}

/** Gives each as it is written. */
export function typedFigures(
  source: string,
  language: Language,
  sites: Site[],
  evidence: Evidence,
): string[] {
  const tokens = tokenize(source, language);
  const isFree = (token: Token): boolean =>
    !sites.some(
      ({ kind, start, end }) => kind !== 'number' && start < token.end && end > token.start,
    );
  const figures = tokens.flatMap((token, index) =>
    figuresOf(token).filter(
      (figure) => isFree(token) && isTelling(figure, tokens, index, evidence),
    ),
  );
  // Several names are a list of the categories. One alone is a winner.
  const names = new Set(
    tokens.flatMap((token) =>
      token.kind === 'string' && isFree(token) && evidence.names.has(token.text) ? token.text : [],
    ),
  );
  return [...new Set(figures.map(({ text }) => text)), ...(names.size === 1 ? names : [])];
}

function figuresOf({ kind, text }: Token): Figure[] {
  if (kind === 'string') return findFigures(text.replace(NO_FIGURES, ' '));
  return kind === 'number' ? findFigures(text.replaceAll('_', '').replace(/^\./, '0.')) : [];
}

function isTelling(
  figure: Figure,
  tokens: Token[],
  index: number,
  { seen, given }: Evidence,
): boolean {
  const { value, step, isPercent } = figure;
  const code = (offset: number): string => codeAt(tokens, index + offset);
  const significant = value.toExponential().replace(/\.|e.*/g, '');
  if (value === 0 || significant === '1' || CONSTANTS.has(value) || given.includes(value))
    return false;
  if (significant.length >= TELLING_DIGITS) return true;
  if ([-1, -2, -3, -5].some((offset) => LAYOUT.test(code(offset)))) return false;
  const token = tokens[index];
  // In a sentence, even a small or a derived number is a claim.
  if (token?.kind === 'string' && /\p{L}:? \W?\d|\d%? \p{L}/u.test(token.text)) return true;
  if (code(-1) === '/') return !USUAL_DIVISORS.has(value);
  // Steps such as 3, 50 or 0.25 are in most results by chance.
  const isRound =
    value < 100 && (significant.length < 2 || (value < 10 && significant.endsWith('5')));
  return (
    (!isRound || isInSeries(tokens, index)) &&
    seen.some((number) =>
      [number, isPercent ? number * 100 : number].some(
        (each) => Math.abs(each - value) <= step * 0.500001,
      ),
    )
  );
}

/** In `[12, 7, 5]` or `('North', 7)`, which are columns and rows of data. */
function isInSeries(tokens: Token[], index: number): boolean {
  let first = index;
  while (codeAt(tokens, first - 1) === ',' && tokens[first - 2]?.kind === 'number') first -= 2;
  const isList = codeAt(tokens, first - 1) === '[' && tokens[first + 4]?.kind === 'number';
  const isRow =
    /^[,:]$/.test(codeAt(tokens, index - 1)) &&
    tokens[index - 2]?.kind === 'string' &&
    /^[,{([]$/.test(codeAt(tokens, index - 3)) &&
    (tokens[index - 4]?.kind !== 'word' || codeAt(tokens, index - 4) === 'values');
  return isList || isRow;
}
