// Finds what a literal is compared with, by the shapes that SQL, Python and JavaScript share.

import type { Role } from '../recipe';
import type { Language, Token } from './tokens';

export interface Comparison {
  role: Role | 'set';
  /** The words, names and strings on the other side. */
  subject: string[];
  isPattern: boolean;
}

const OPERATORS: Record<string, Role> = {
  '==': 'is',
  '===': 'is',
  '!=': 'not',
  '!==': 'not',
  '<>': 'not',
  '>=': 'from',
  '>': 'after',
  '<=': 'to',
  '<': 'before',
};
const MIRRORED: Partial<Record<Role, Role>> = {
  from: 'to',
  to: 'from',
  after: 'before',
  before: 'after',
};

/** What may stand between an operator and its literal, as in `>= pd.Timestamp('2025-03-01')`. */
const WRAPPER =
  /^(date|datetime|timestamp|cast|lower|upper|to_datetime|datetime64|strptime|fromisoformat|make_date|utc|parse)$/;
const PARTIAL = /^(contains|includes|starts_?with|ends_?with)$/;
const BOUNDARY =
  /^(and|or|where|when|then|else|on|having|qualify|select|if|elif|while|return|for|lambda|&&|\|\||[&|,;?:=\n]|=>|[<>]=?|[=!]==?)$/;

/** No subject is this long, and it bounds the work for each literal. */
const MAX_SUBJECT_TOKENS = 40;

export function isLiteral(token: Token | undefined): boolean {
  return token?.kind === 'string' || token?.kind === 'number';
}

/** A word or symbol in lower case. Empty for a literal or a name, which is never a keyword. */
export function codeAt(tokens: readonly Token[], index: number): string {
  const token = tokens[index];
  return token?.kind === 'word' || token?.kind === 'symbol' ? token.text.toLowerCase() : '';
}

/** For the literal that runs from `first` to `last`. */
export function comparisonAt(
  tokens: readonly Token[],
  first: number,
  last: number,
  language: Language,
): Comparison | null {
  const code = (index: number): string => codeAt(tokens, index);
  const found = (role: Comparison['role'], end: number, isPattern = false): Comparison => {
    const isNegated = code(end) === 'not';
    const subject = subjectFrom(tokens, isNegated ? end - 1 : end, -1);
    return { role: isNegated ? 'not' : role, subject, isPattern };
  };
  const unwrap = (start: number): number => {
    let index = start;
    if (code(index) === '(' && WRAPPER.test(code(index - 1))) index -= 2;
    else if (language === 'sql' && /^(date|timestamp)$/.test(code(index))) index--;
    while (index < start && code(index) === '.') index -= 2;
    return code(index) === 'new' ? index - 1 : index;
  };

  const at = unwrap(first - 1);
  const before = code(at);
  const role = before === '=' && language === 'sql' ? 'is' : OPERATORS[before];
  if (role) return found(role, at - 1);
  if (before === '=') return isAssignment(tokens, at) ? found('set', at - 1) : null;
  if (/^i?like$/.test(before)) return found('contains', at - 1, true);
  if (before === 'between') return found('from', at - 1);
  if (before === 'and' && language === 'sql') {
    const opener = tokens.findLastIndex(
      (_, index) => index < at && (code(index) === 'between' || BOUNDARY.test(code(index))),
    );
    if (code(opener) === 'between') return found('to', opener - 1);
  }

  let open = at;
  while (/^[,\n]$/.test(code(open)) || (open < at && isLiteral(tokens[open]))) {
    open = isLiteral(tokens[open]) ? unwrap(open - 1) : open - 1;
  }
  if (/^[([{]$/.test(code(open))) {
    const head = code(open - 1) === '(' ? open - 2 : open - 1;
    if (code(head) === 'in') return found('is', head - 1);
    if (/^(isin|eq)$/.test(code(head))) return found('is', head - 2);
    if (code(head) === 'between') return found(open === at ? 'from' : 'to', head - 2);
    if (PARTIAL.test(code(head))) return found('contains', head - 2);
    if (code(head) === '=' && code(open) !== '{' && isAssignment(tokens, head))
      return found('set', head - 1);
  }
  const mirrored = OPERATORS[code(last + 1)];
  if (!mirrored || code(first - 1) === '[') return null;
  const subject = subjectFrom(tokens, last + 2, 1);
  return { role: MIRRORED[mirrored] ?? mirrored, subject, isPattern: false };
}

/** As against a keyword argument. */
function isAssignment(tokens: readonly Token[], equals: number): boolean {
  const before = codeAt(tokens, equals - 2);
  if (equals < 2 || /^(const|let|var|;)$/.test(before)) return true;
  return before === '\n' && !/^[(,]$/.test(codeAt(tokens, equals - 3));
}

function subjectFrom(tokens: readonly Token[], start: number, step: 1 | -1): string[] {
  const [deeper, shallower] = step < 0 ? [/^[)\]]$/, /^[([{]$/] : [/^[([]$/, /^[)\]}]$/];
  const subject: string[] = [];
  for (let index = start, depth = 0; Math.abs(index - start) < MAX_SUBJECT_TOKENS; index += step) {
    const [token, code] = [tokens[index], codeAt(tokens, index)];
    depth += Number(deeper.test(code)) - Number(shallower.test(code));
    if (!token || depth < 0 || (depth === 0 && BOUNDARY.test(code))) break;
    if (token.kind !== 'symbol' && token.kind !== 'number') subject.push(token.text);
  }
  return step < 0 ? subject : subject.reverse();
}

/** The literals of a CASE with several branches. They map values to others, and select nothing. */
export function lookupTokens(tokens: readonly Token[]): Set<Token> {
  const found = new Set<Token>();
  const open: { start: number; branches: number }[] = [];
  for (const index of tokens.keys()) {
    const [code, inner] = [codeAt(tokens, index), open.at(-1)];
    if (code === 'case') open.push({ start: index, branches: 0 });
    if (code === 'when' && inner) inner.branches++;
    if (code !== 'end' || !inner) continue;
    open.pop();
    if (inner.branches > 1) for (const token of tokens.slice(inner.start, index)) found.add(token);
  }
  return found;
}
