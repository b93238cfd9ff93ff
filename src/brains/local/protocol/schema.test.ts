import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as XGrammar from '@mlc-ai/web-xgrammar';
import { beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import { specOf } from '../../../runtime/invoke';
import { callTool } from '../../../runtime/tool-search';
import { TOOLS } from '../../../tools';
import { actionSchema } from './schema';
import { listTools } from './tool-list';

const parameters = z.object({
  text: z.string().min(1).regex(/^\S/),
  size: z.enum(['s', 'l']).optional(),
  cells: z.record(z.string(), z.union([z.number(), z.string()])).optional(),
});
const SAMPLE = specOf({
  name: 'sample',
  description: `Does a thing. ${'And more '.repeat(30)}.`,
  parameters,
});

/** The package calls itself an ES module, but its one file is CommonJS. */
function loadXGrammar(): typeof XGrammar {
  const require = createRequire(import.meta.url);
  const folder = mkdtempSync(join(tmpdir(), 'xgrammar-'));
  try {
    copyFileSync(require.resolve('@mlc-ai/web-xgrammar'), join(folder, 'index.cjs'));
    return require(join(folder, 'index.cjs'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

let matcher: XGrammar.GrammarMatcher;

// xgrammar is the grammar engine inside WebLLM, and runs without a GPU.
beforeAll(async () => {
  const { GrammarCompiler, GrammarMatcher, TokenizerInfo } = loadXGrammar();
  const vocabulary = await TokenizerInfo.createTokenizerInfo(['</s>', 'a'], 'raw', false, 2, 0);
  const compiler = await GrammarCompiler.createGrammarCompiler(vocabulary);
  const schema = actionSchema([...[...TOOLS, callTool].map(specOf), SAMPLE]);
  const grammar = await compiler.compileJSONSchema(JSON.stringify(schema));
  matcher = await GrammarMatcher.createGrammarMatcher(grammar, undefined, true);
});

it.each([
  [true, { say: 'Zoë said "7"\n' }],
  [true, { tool: 'read_file', args: { path: 'a.txt' } }],
  [true, { tool: 'query_table', args: { sql: 'select 1', tables: { t: 'a.csv' } } }],
  [true, { tool: 'sample', args: { text: 'a\n"b"', size: 'l', cells: { A1: 1.5, B1: '=A1' } } }],
  [true, { tool: 'call_tool', args: { name: 'x', arguments: { a: ['b'], c: { d: [1] } } } }],
  [false, { tool: 'format_disk', args: {} }],
  [false, { tool: 'read_file', args: {} }],
  [false, { tool: 'read_file', args: { path: 7 } }],
  [false, { tool: 'read_file', args: { path: 'a', sql: 'b' } }],
  [false, { tool: 'sample', args: { text: 'a', size: 'm' } }],
  [false, { say: 'Done', tool: 'read_file' }],
  [false, 'Sure!'],
])('the grammar of every tool gives %s for %j', (isAllowed, action) => {
  matcher.reset();
  expect(matcher._acceptString(JSON.stringify(action)) && matcher.isTerminated()).toBe(isAllowed);
});

it('lists a tool on one short line', () => {
  expect(listTools([SAMPLE])).toBe(
    '- sample {text, size?: "s"|"l", cells?: {<name>: number|string}}: Does a thing.',
  );
});

it('explains the keys of a required object', () => {
  const tables = z.record(z.string(), z.string()).describe('A file for each name.');
  const spec = specOf({ name: 'query', description: 'Asks.', parameters: z.object({ tables }) });
  expect(listTools([spec])).toContain('Asks. tables: A file for each name.');
});
