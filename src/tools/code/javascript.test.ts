import { describe, expect, it } from 'vitest';
import { createDesk } from './testing/desk';

describe('run_js', () => {
  it.each([
    ['1 + 1', '2'],
    ['await new Promise((done) => setTimeout(done, 0, "late"))', '"late"'],
    ['async function main() { return [1n, new Set([null])]; }\nmain()', '[1n, Set(1) { null }]'],
    ['const a = { "b c": undefined }; a.a = a; a', '{ "b c": undefined, a: [Circular] }'],
    ['const fs = require("node:fs"); fs.readFileSync("~/a.txt", "utf8")', '"é\\u0000z"'],
    ['// Reads\nimport fs, { statSync as stat } from "fs";\nstat("a.txt").size', '4'],
    ['import * as path from "path"\npath.resolve("a", "../b.csv")', '"/home/b.csv"'],
    [
      '(await import("fs/promises")).readdir(".", { recursive: true })',
      '["a.txt", "d", "d/b.txt"]',
    ],
    ['`\nimport a from "b"`', '"\\nimport a from \\"b\\""'],
    ['fs.readFileSync("a.txt").toString("hex")', '"c3a9007a"'],
    ['new TextDecoder("utf-16le").decode(Buffer.from("6QA=", "base64"))', '"é"'],
    ['try { fs.readFileSync("none") } catch (error) { error.code }', '"ENOENT"'],
  ])('gives the value of %s', async (code, result) => {
    const desk = await createDesk({ 'a.txt': 'é\0z', 'd/b.txt': '' });
    const run = await desk.js(code);
    expect(run.data.result, run.text).toBe(result);
  });

  it.each([
    ['console.log("so far");\nnull.x', /so far\n\nTypeError.*\n.*<code>:2/],
    ['async function main() { throw new Error("late"); }\nmain()', /Error: late/],
    ['setTimeout(() => { throw new Error("timer"); })', /Error: timer/],
    ['await new Promise(() => {})', /never settles/],
    ['require("lodash")', /Only fs, fs\/promises and path/],
    ['fs.writeFileSync("/etc/x", "")', /outside the workspace/],
    ['fs.writeFileSync("b", { a: 1 })', /JSON.stringify/],
    ['(function again() { again(); })()', /stack overflow/],
    ['for (let n = 0; ; n++) fs.writeFileSync("f" + n, "")', /at most 10,000 files/],
  ])('fails and changes nothing on %s', async (code, message) => {
    const run = await (await createDesk()).js(`fs.writeFileSync("half.txt", "x"); ${code}`);
    expect(run).toMatchObject({ failed: true, changes: [], text: expect.stringMatching(message) });
  });

  it('prints as a console does', async () => {
    const run = await (await createDesk()).js(
      'console.log("%s of", 1, { a: ["b"] }); console.error("no")',
    );
    expect(run.data).toEqual({ stdout: '1 of { a: ["b"] }\n', stderr: 'no\n', result: null });
  });

  it('keeps the start and the end of long output, and whole emoji', async () => {
    const run = await (await createDesk()).js('console.log("a" + "😀".repeat(2e5) + "zz")');
    expect(run.data.stdout).toMatch(/^a(😀)+\n\[… 200,006 characters left out.*\n(😀)+zz\n$/u);
  });

  it('loads a bounded part of a large drive, and the file that the code names', async () => {
    const notes = Array.from({ length: 1000 }, (_, index) => [`notes/${index}.md`, `${index}`]);
    const desk = await createDesk({
      ...Object.fromEntries(notes),
      'large.bin': new Uint8Array(5e6),
    });
    const run = await desk.js('fs.readFileSync("large.bin").length');
    expect(run.data.result).toBe('5000000');
    expect(desk.loaded).toHaveLength(101);
    expect(run.reads).toEqual(['~/large.bin']);
  });
});
