// A small grammar kit. A rule gives every way in which it matches at a position, each with a cost.
// A column may be called "Total" or "Created By", so no word has a meaning until the whole goal
// has one: the cheapest reading that makes sense wins.

import type { Token } from './tokens';
import type { Vocabulary } from './vocabulary';

export interface Scope {
  tokens: Token[];
  vocabulary: Vocabulary;
  matches: Map<Rule<unknown>, Match<unknown>[][]>;
}

export interface Match<Value> {
  value: Value;
  end: number;
  cost: number;
}

export type Rule<Value> = (at: number, scope: Scope) => Match<Value>[];

/** Bounds the work on a list whose every item could be read in several ways. */
const MAX_LIST_READINGS = 12;

/** `words('a|b c')` matches "a" or "b c". */
export function words(choices: string): Rule<string> {
  const phrases = choices.split('|').map((phrase) => phrase.split(' '));
  return (at, { tokens }) =>
    phrases
      .filter((phrase) =>
        phrase.every((word, index) => {
          const token = tokens[at + index];
          return token?.key === word && token.kind !== 'quoted';
        }),
      )
      .map((phrase) => ({ value: phrase.join(' '), end: at + phrase.length, cost: 0 }));
}

/** Words that each stand for a value. */
export function meanings<const Value>(entries: [Value, string][]): Rule<Value> {
  return either(...entries.map(([value, choices]) => map(words(choices), () => value)));
}

/** Matches nothing, but only where the words before and after it pass `test`. */
export function amid(test: (earlier: string, later: string) => boolean): Rule<null> {
  const textOf = (tokens: Token[]): string => tokens.map(({ key }) => key).join(' ');
  return (at, { tokens }) =>
    test(textOf(tokens.slice(0, at)), textOf(tokens.slice(at)))
      ? [{ value: null, end: at, cost: 0 }]
      : [];
}

export function token<Value>(read: (token: Token) => Value | undefined): Rule<Value> {
  return (at, { tokens }) => {
    const found = tokens[at];
    const value = found && read(found);
    return value === undefined ? [] : [{ value, end: at + 1, cost: 0 }];
  };
}

/** Drops the matches for which `convert` gives undefined. */
export function map<From, To>(
  rule: Rule<From>,
  convert: (value: From, scope: Scope) => To | undefined,
): Rule<To> {
  return (at, scope) =>
    rule(at, scope).flatMap((match) => {
      const value = convert(match.value, scope);
      return value === undefined ? [] : { ...match, value };
    });
}

export function only<Value>(rule: Rule<Value>, test: (value: Value) => boolean): Rule<Value> {
  return map(rule, (value) => (test(value) ? value : undefined));
}

export function costing<Value>(
  extra: number | ((value: Value, scope: Scope) => number),
  rule: Rule<Value>,
): Rule<Value> {
  return (at, scope) =>
    rule(at, scope).map((match) => ({
      ...match,
      cost: match.cost + (typeof extra === 'number' ? extra : extra(match.value, scope)),
    }));
}

export function either<Value>(...rules: Rule<Value>[]): Rule<Value> {
  const rule: Rule<Value> = (at, scope) => {
    const known = scope.matches.get(rule) ?? [];
    scope.matches.set(rule, known);
    known[at] ??= rules.flatMap((choice) => choice(at, scope));
    return known[at] as Match<Value>[];
  };
  return rule;
}

export function optional<Value>(rule: Rule<Value>): Rule<Value | null> {
  return (at, scope) => [{ value: null, end: at, cost: 0 }, ...rule(at, scope)];
}

export function maybe(choices: string): Rule<string | null> {
  return optional(words(choices));
}

/** Chooses the next rule by what the first one matched. */
export function bind<First, Next>(
  rule: Rule<First>,
  next: (first: First) => Rule<Next>,
): Rule<Next> {
  return (at, scope) =>
    rule(at, scope).flatMap((first) =>
      next(first.value)(first.end, scope).map((match) => ({
        ...match,
        cost: first.cost + match.cost,
      })),
    );
}

export function sequence<Values extends unknown[]>(
  ...rules: { [Index in keyof Values]: Rule<Values[Index]> }
): Rule<Values> {
  return (at, scope) =>
    rules.reduce<Match<unknown[]>[]>(
      (matches, rule) => extend(matches, rule, scope),
      [{ value: [], end: at, cost: 0 }],
    ) as Match<Values>[];
}

export function after<Value>(lead: Rule<unknown>, rule: Rule<Value>): Rule<Value> {
  return map(sequence(lead, rule), ([, value]) => value);
}

export function before<Value>(rule: Rule<Value>, tail: Rule<unknown>): Rule<Value> {
  return map(sequence(rule, tail), ([value]) => value);
}

export function list<Value>(item: Rule<Value>, separator: Rule<unknown>): Rule<Value[]> {
  const next = after(separator, item);
  return (at, scope) => {
    const all: Match<Value[]>[] = [];
    let longest = map(item, (value) => [value])(at, scope);
    while (longest.length > 0) {
      all.push(...longest);
      longest = extend(longest, next, scope)
        .sort((left, right) => left.cost - right.cost)
        .slice(0, MAX_LIST_READINGS);
    }
    return all;
  };
}

function extend<Value>(
  matches: Match<Value[]>[],
  rule: Rule<Value>,
  scope: Scope,
): Match<Value[]>[] {
  return matches.flatMap((head) =>
    rule(head.end, scope).map(({ value, end, cost }) => ({
      value: [...head.value, value],
      end,
      cost: head.cost + cost,
    })),
  );
}
