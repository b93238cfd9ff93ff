// Environment markers, such as `python_version < "3.11" and extra == "fast"`, from Python's
// "Dependency specifiers" standard.

import { satisfies, valid, validRange } from '@renovatebot/pep440';
import { Refusal } from '../../../core/errors';
import { normalName } from '../package';

export type Environment = Record<string, string>;

const TOKEN = /"[^"]*"|'[^']*'|[<>=!~]+|[\w.]+|\S/g;

/** As Pyodide reports itself, but for the two that name a build of the system. */
export function environmentOf(python: string, extra: string): Environment {
  return {
    python_version: python.split('.', 2).join('.'),
    python_full_version: python,
    implementation_name: 'cpython',
    implementation_version: python,
    platform_python_implementation: 'CPython',
    os_name: 'posix',
    sys_platform: 'emscripten',
    platform_system: 'Emscripten',
    platform_machine: 'wasm32',
    platform_release: '',
    platform_version: '',
    extra,
  };
}

function compare(left: string, operator: string, right: string): boolean | null {
  if (operator === 'in') return right.includes(left);
  if (operator === 'not in') return !right.includes(left);
  if (valid(left) && validRange(operator + right)) {
    return satisfies(left, operator + right, { prereleases: true });
  }
  if (operator === '!=') return left !== right;
  if (operator === '<' || operator === '>') return false;
  return ['==', '===', '<=', '>='].includes(operator) ? left === right : null;
}

export function markerHolds(marker: string, environment: Environment): boolean {
  const tokens: string[] = marker.match(TOKEN) ?? [];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function refuse(): never {
    throw new Refusal(`The condition ${JSON.stringify(marker)} cannot be read.`);
  }

  function valueOfToken(token = ''): string {
    if (/^(["']).*\1$/.test(token)) return token.slice(1, -1);
    // Old wheels write `sys.platform`.
    const variable = token.replace('.', '_');
    return Object.hasOwn(environment, variable) ? (environment[variable] as string) : refuse();
  }

  function comparison(): boolean {
    if (take('(')) {
      const holds = either();
      return take(')') ? holds : refuse();
    }
    const left = tokens.shift();
    const operator = take('not') ? `not ${tokens.shift()}` : (tokens.shift() ?? '');
    const right = tokens.shift();
    const tidy = left === 'extra' || right === 'extra' ? normalName : String;
    return compare(tidy(valueOfToken(left)), operator, tidy(valueOfToken(right))) ?? refuse();
  }

  function both(): boolean {
    const parts = [comparison()];
    while (take('and')) parts.push(comparison());
    return parts.every(Boolean);
  }

  function either(): boolean {
    const parts = [both()];
    while (take('or')) parts.push(both());
    return parts.some(Boolean);
  }

  const holds = either();
  return tokens.length === 0 ? holds : refuse();
}
