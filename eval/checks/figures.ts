// Reads figures out of an answer. It shares no code with the product, whose mistakes it must catch.

import type { Check } from '../job';

/** The figure of each group. */
export type Groups = Record<string, number>;

/** Room for "641 of the 1,461 days from 2012 to 2015", and too little for a table of candidates. */
const MAX_FIGURES_IN_A_FINDING = 4;

/** 19.9 passes for 19.86, and 20 does not. */
const MAX_ROUNDING = 0.0025;

const FIGURE = /(?<![\w.,/])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g;
const NOT_FIGURES = /\d{4}-\d\d-\d\d|^\s*\d+[.)] |\]\([^)]*\)/gm;
const SENTENCE_END = /(?<=[.!?])\s+|\n\s*\n/;

/** Other names by which a right answer may call a group. */
const ALIASES: Record<string, string> = {
  AK: 'Alaska',
  CA: 'California',
  FL: 'Florida',
  TX: 'Texas',
  sun: 'sunny',
  rain: 'rainy',
  Drought: 'droughts',
};

function figuresIn(text: string): string[] {
  return text.replace(NOT_FIGURES, ' ').match(FIGURE) ?? [];
}

/** Whole numbers must be exact. Others may be rounded, at the last digit written. */
export function isFigure(written: string, expected: number): boolean {
  const error = Math.abs(Number(written.replaceAll(',', '')) - expected);
  const decimals = Math.min(written.split('.')[1]?.length ?? 0, 3);
  return error <= 0.51 / 10 ** decimals && error <= Math.abs(expected) * MAX_ROUNDING;
}

/** The figure is in a short answer, or in the first sentence that has any. The goal's own do not count. */
export function statesFigure(expected: number): Check {
  return ({ answer, goal }) => {
    const given = figuresIn(goal);
    const newIn = (text: string): string[] =>
      figuresIn(text).filter((figure) => !given.includes(figure));
    const sentences = answer.split(SENTENCE_END).map(newIn);
    const isStated = [newIn(answer), sentences.find((figures) => figures.length > 0) ?? []].some(
      (figures) =>
        new Set(figures).size <= MAX_FIGURES_IN_A_FINDING &&
        figures.some((figure) => isFigure(figure, expected)),
    );
    return isStated ? null : `the finding is not ${expected}`;
  };
}

interface Claim {
  label: string;
  figures: string[];
}

/** Each mention of a group that has figures beside it, in order. */
function claimsIn(text: string, labels: string[]): Claim[] {
  const names = new Map(labels.map((label) => [label.toLowerCase(), label]));
  for (const label of labels) names.set(ALIASES[label]?.toLowerCase() ?? label, label);
  const pattern = new RegExp(`(?<![\\w.,])(${[...names.keys()].join('|')})(?!\\w|\\.\\d)`, 'gi');
  const labelOf = (name: string): string | undefined => names.get(name.toLowerCase());
  // "in" and "or" are words; "IN" and "OR" are states.
  const isMention = (name: string): boolean => name.length > 2 || name === labelOf(name);
  return text
    .replace(NOT_FIGURES, ' ')
    .split('\n')
    .flatMap((line) => {
      const mentions = [...line.matchAll(pattern)].filter(([name]) => isMention(name));
      const starts = [0, ...mentions.map(({ index, 0: name }) => index + name.length)];
      const gaps = starts.map((start, at) => figuresIn(line.slice(start, mentions[at]?.index)));
      const leadsWithFigures = gaps[0]?.length !== 0 && gaps.at(-1)?.length === 0;
      return mentions.map(([name], at) => ({
        label: labelOf(name) ?? name,
        figures: gaps[leadsWithFigures ? at : at + 1] ?? [],
      }));
    })
    .filter(({ figures }) => figures.length > 0);
}

function holds({ figures }: Claim, expected: number): boolean {
  return figures.slice(0, MAX_FIGURES_IN_A_FINDING).some((figure) => isFigure(figure, expected));
}

/** Each of `wanted` stands beside its own figure. */
export function pairingFault(
  text: string,
  groups: Groups,
  wanted = Object.keys(groups),
): string | null {
  const claims = claimsIn(text, Object.keys(groups));
  const missing = Object.entries(groups).find(
    ([label, figure]) =>
      wanted.includes(label) &&
      !claims.some((claim) => claim.label === label && holds(claim, figure)),
  );
  return missing ? `${missing[0]} is not given as ${missing[1]}` : null;
}

export function statesGroups(groups: Groups): Check {
  return ({ answer }) => pairingFault(answer, groups);
}

/** The first groups that the answer gives figures for are `leaders`, in order and with the right figures. */
export function statesLeaders(groups: Groups, leaders: string[]): Check {
  return ({ answer }) => {
    const named = new Set(claimsIn(answer, Object.keys(groups)).map(({ label }) => label));
    const isInOrder = leaders.every((label, place) => [...named][place] === label);
    if (!isInOrder) return `the answer does not lead with ${leaders.join(', ')} and the figures`;
    return pairingFault(answer, groups, leaders);
  };
}

export function top(groups: Groups, count: number): string[] {
  const ranked = Object.entries(groups).sort(([, left], [, right]) => right - left);
  return ranked.slice(0, count).map(([label]) => label);
}
