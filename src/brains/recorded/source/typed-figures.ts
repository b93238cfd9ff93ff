// Numbers that a model typed into SQL or code, and that may be figures of the old data.

import { type Figure, findFigures } from '../../../core/figures';
import { codeAt } from './comparisons';
import type { Site } from './sites';
import { type Language, tokenize } from './tokens';

/** Units, and sizes of things that are no data. */
const CONSTANTS = new Set([12, 24, 52, 255, 256, 365, 365.25, 1024, 3600, 86_400]);
/** Arguments that set how a figure looks or how much is shown. */
const LAYOUT =
  /^(limit|dpi|rotation|bins|(font|label|marker|fig)?size|width|height|alpha|pad|pad(start|end)|[lr]just|head)$/;
/** With this many digits a number is a measurement, even if it is in no result: the model may have worked it out. */
const TELLING_DIGITS = 4;
/** A run of this many numbers is a column of data. */
const MIN_SERIES = 3;

export interface Evidence {
  /** The numbers of the results that the model had seen. */
  seen: readonly number[];
  /** Those in the person's own words. */
  given: readonly number[];
}

export function typedFigures(
  source: string,
  language: Language,
  sites: Site[],
  { seen, given }: Evidence,
): string[] {
  const tokens = tokenize(source, language);
  const isSeen = ({ value, step, isPercent }: Figure): boolean =>
    seen.some((number) =>
      [number, ...(isPercent ? [number * 100] : [])].some(
        (each) => Math.abs(each - value) <= step * 0.500001,
      ),
    );
  const isListed = (index: number): boolean => {
    const run = (step: number): number => {
      let count = 0;
      while (
        codeAt(tokens, index + step * (2 * count + 1)) === ',' &&
        tokens[index + step * (2 * count + 2)]?.kind === 'number'
      )
        count++;
      return count;
    };
    return run(-1) + run(1) + 1 >= MIN_SERIES && codeAt(tokens, index - 2 * run(-1) - 1) === '[';
  };
  const found = tokens.flatMap((token, index) => {
    const isText = token.kind === 'string';
    const site = sites.find(({ start, end }) => start < token.end && end > token.start);
    const isLayout = [1, 2, 3, 5].some((back) => LAYOUT.test(codeAt(tokens, index - back)));
    if (!(isText || token.kind === 'number') || (site && site.kind !== 'number') || isLayout)
      return [];
    // Formats, colours, dates and paths have digits that are no figures.
    const text = token.text.replace(
      /\{[^{}]*\}|%[\d.,-]*[a-z]|#\w+|\b(19|20)\d\d(-\d\d)*\b/gi,
      (match) => (isText ? ' ' : match),
    );
    return findFigures(isText ? text : text.replaceAll('_', '').replace(/^\./, '0.')).filter(
      (figure) => {
        if (CONSTANTS.has(figure.value) || given.includes(figure.value)) return false;
        const digits = figure.value.toExponential().replace(/\.|e.*/g, '').length;
        if (digits >= TELLING_DIGITS) return true;
        const isRound = digits < 2 || (figure.value < 10 && digits < 3);
        const isStated = isText
          ? figure.value > 1 && /\p{L} \W?\d|\d%? \p{L}/u.test(text)
          : isListed(index);
        // In a sentence even a small or derived number is a claim; in code it is one if a result had it.
        if (isText && isStated) return !/\b(top|bottom|first|last) \d/i.test(text);
        return (
          (!isRound || isStated || figure.value > 100) &&
          !/^10*$/.test(figure.text) &&
          isSeen(figure)
        );
      },
    );
  });
  return [...new Set(found.map(({ text }) => text))];
}
