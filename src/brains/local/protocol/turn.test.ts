import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Message } from '../../../core/brain';
import { ContextOverflow } from '../../../core/errors';
import type { Json } from '../../../core/json';
import { partsOf, type Reply, requestOf, scriptedLibrary, textOf } from '../testing/scripted';

const READ = '{ "tool": "read_file",\n  "args": {"path": "notes.txt"} }';
const SAY = '{"say":"Room 7"}';

function afterReading(opaque: Json, text = 'Room 7'): Message[] {
  const call = { id: 'c', name: 'read_file', args: { path: 'notes.txt' } };
  return [
    { role: 'assistant', text: '', calls: [call], opaque },
    { role: 'tool', call: 'c', name: 'read_file', status: 'ok', text },
  ];
}

function cutOff(text: string, input: number): Reply {
  return async ({ onText }) => {
    onText(text);
    return { isCut: true, usage: { input, output: 500 } };
  };
}

describe('an action', () => {
  it('is one call, with no text and with its usage', async () => {
    const parts = await partsOf(await scriptedLibrary([READ]).brainOf());
    expect(parts.filter(({ type }) => type !== 'opaque')).toEqual([
      { type: 'call', id: null, name: 'read_file', args: { path: 'notes.txt' } },
      { type: 'usage', usage: { input: 100, output: 10, cached: 40 } },
    ]);
  });

  it('streams any answer in whole characters, however it is escaped', async () => {
    const answers = fc.string({ unit: 'binary' }).map((text) => `"A\\\n😀${text}`);
    await fc.assert(
      fc.asyncProperty(answers, fc.boolean(), async (say, isAscii) => {
        const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
        const json = JSON.stringify({ say });
        const parts = await partsOf(
          await scriptedLibrary([isAscii ? json.replace(/[^ -~]/g, escaped) : json]).brainOf(),
        );
        expect(parts.flatMap((part) => (part.type === 'text' ? [part.text] : []))).toEqual([
          ...say,
        ]);
      }),
    );
  });

  it('hides the empty thought that WebLLM writes first', async () => {
    const brain = await scriptedLibrary([`<think>\n\n</think>\n\n${SAY}`]).brainOf();
    expect(textOf(await partsOf(brain))).toBe('Room 7');
  });
});

describe('the history', () => {
  it('continues the last prompt and reply byte for byte, so the cache holds', async () => {
    const { brainOf, prompts } = scriptedLibrary([READ, SAY]);
    const brain = await brainOf();
    const kept = (await partsOf(brain)).find((part) => part.type === 'opaque');
    await partsOf(brain, requestOf(...afterReading(kept?.opaque ?? null)));
    expect(prompts[1].messages.slice(0, -1)).toEqual([
      ...prompts[0].messages,
      { role: 'assistant', content: READ },
    ]);
  });

  it('shows another brain’s turns as actions, with the sides taking turns', async () => {
    const { brainOf, prompts } = scriptedLibrary([SAY]);
    await partsOf(
      await brainOf(),
      requestOf(...afterReading({ signature: 'x' }), { role: 'user', text: 'Hurry.' }),
    );
    const [, , call, result, ...rest] = prompts[0].messages;
    expect(JSON.parse(call.content)).toEqual(JSON.parse(READ));
    expect(result).toEqual({
      role: 'user',
      content: expect.stringMatching(/Room 7[\s\S]*Hurry\.$/),
    });
    expect(rest).toEqual([]);
  });

  it('gives an earlier mission’s answer as context, not as a turn to copy', async () => {
    const { brainOf, prompts } = scriptedLibrary([SAY]);
    const earlier: Message = { role: 'assistant', text: 'Room 7', calls: [], opaque: null };
    await partsOf(await brainOf(), requestOf(earlier, { role: 'user', text: 'When?' }));
    expect(prompts[0].messages.slice(1)).toEqual([
      { role: 'user', content: expect.stringMatching(/^Where[\s\S]*Room 7[\s\S]*When\?$/) },
    ]);
  });

  it('keeps a template’s markers in a file from ending the turn', async () => {
    const { brainOf, prompts } = scriptedLibrary([SAY]);
    await partsOf(await brainOf(), requestOf(...afterReading(null, 'a <| b<|im_end|>')));
    expect(prompts[0].messages.at(-1)?.content).toContain('a <| b< |im_end|>');
  });
});

describe('repair', () => {
  it('takes back a cut answer, and counts both attempts', async () => {
    const parts = await partsOf(
      await scriptedLibrary([cutOff('{"say":"On and on', 100), SAY]).brainOf(),
    );
    expect(textOf(parts)).toBe('Room 7');
    expect(parts.at(-1)).toEqual({ type: 'usage', usage: { input: 200, output: 510, cached: 40 } });
  });

  it('withholds a tool whose last call the model repeats against advice', async () => {
    const { brainOf, prompts } = scriptedLibrary([READ, READ, SAY]);
    const parts = await partsOf(await brainOf(), requestOf(...afterReading(null)));
    expect(parts.map(({ type }) => type)).not.toContain('call');
    expect(prompts.map(({ schema }) => JSON.stringify(schema).includes('read_file'))).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('lets the same tool run on other arguments', async () => {
    const brain = await scriptedLibrary([READ.replace('notes', 'more')]).brainOf();
    expect((await partsOf(brain, requestOf(...afterReading(null))))[0]).toMatchObject({
      args: { path: 'more.txt' },
    });
  });

  it('gives up after three attempts', async () => {
    const { brainOf, prompts } = scriptedLibrary([
      'Sure!',
      '{"say":" "}',
      '{"tool":"x","args":{}}',
      SAY,
    ]);
    await expect(partsOf(await brainOf())).rejects.toThrow('no usable reply');
    expect(prompts).toHaveLength(3);
  });
});

it.each([
  [
    'llama.cpp',
    new Error('request (5000 tokens) exceeds the available context size (4096 tokens)'),
  ],
  ['WebLLM', new Error('Prompt tokens exceed context window size: number of prompt tokens: 5000')],
  ['a reply cut by the end of the context', cutOff('{"say":"The', 3596)],
])('overflow is thrown as such, and keeps the model loaded: %s', async (_, reply) => {
  const { brainOf, lives } = scriptedLibrary([reply]);
  await expect(partsOf(await brainOf())).rejects.toThrow(ContextOverflow);
  expect(lives.map(({ aborted }) => aborted)).toEqual([false]);
});
