// The contract that every provider keeps, in the kernel's worker.

import { once } from 'node:events';
import { PROVIDER_IDS } from '../src/core/providers';
import { call, say } from './mock-provider';
import { DIALECTS } from './providers/dialects';
import { type Front, framesBefore, startFront } from './providers/front';
import { readAllStored } from './providers/stored';
import { test as base, expect } from './support';

const KEY = 'sk-planted-0123456789abcdef';

const test = base.extend<{ front: Front }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  front: async ({}, use) => {
    const front = await startFront();
    await use(front);
    await front.stop();
  },
});

for (const provider of PROVIDER_IDS) {
  const dialect = DIALECTS[provider];

  test(`${provider} keeps the contract`, async ({ atrium, page, front }) => {
    const eventsOf = (id: string) => page.evaluate((id) => window.atrium.missions.events(id), id);
    const stop = (id: string) => page.evaluate((id) => window.atrium.missions.stop(id), id);
    const start = (...replies: Front['replies']) => {
      front.requests.length = 0;
      front.replies.splice(0, Infinity, ...replies);
      return page.evaluate(() => window.atrium.missions.start('Carry on with the work'));
    };
    /** Gives the answer, or the message of the pause, and stops the mission in that case. */
    const run = async (...replies: Front['replies']) => {
      const id = await start(...replies);
      const isEnd = ({ type }) => type === 'mission.done' || type === 'approval.request';
      await expect
        .poll(async () => (await eventsOf(id)).some(isEnd), { intervals: [25] })
        .toBe(true);
      await stop(id);
      const events = await eventsOf(id);
      const ofType = (wanted: string) => events.filter(({ type }) => type === wanted);
      const pause = ofType('approval.request')[0]?.subject.message;
      return { said: pause ?? (await atrium.wait(id)).answer, ofType };
    };

    await atrium.writeFile('a.txt', 'apricot');
    await atrium.writeFile('b.txt', 'blåbær 😀');
    const setup = { id: 'api', provider, model: 'mock', apiKey: KEY } as const;
    const baseUrl = `${front.origin}${dialect.path}`;
    await page.evaluate((brain) => window.atrium.brains.use(brain), { ...setup, baseUrl });

    await test.step('parallel calls and streamed text', async () => {
      const toolCalls = ['a.txt', 'b.txt'].flatMap((path) => call('read_file', { path }).toolCalls);
      const answer = 'Both files name a fruit, and one is a blåbær.';
      const { said, ofType } = await run({ answer: { toolCalls } }, { answer: say(answer) });
      expect(said).toBe(answer);
      expect(
        ofType('token')
          .map(({ text }) => text)
          .join(''),
      ).toBe(answer);
      expect(ofType('tool.call').map(({ args }) => args.path)).toEqual(['a.txt', 'b.txt']);
      expect(front.requests[1].body).toMatch(/apricot.*blåbær 😀/);
      expect(front.requests[1].url).toBe(`${dialect.path}${dialect.endpoint}`);
      expect(front.requests[1].headers[dialect.keyHeader]).toContain(KEY);
    });

    await test.step('malformed arguments go back to the model', async () => {
      const send = (stream: string, response) =>
        response.end(stream.replaceAll('{\\"path\\":7}', '{\\"path\\":'));
      const { said, ofType } = await run(
        { answer: call('read_file', { path: 7 }), send },
        { answer: say('Mended.') },
      );
      expect(said).toBe('Mended.');
      expect(ofType('tool.call')[0].args).toEqual(
        dialect.argumentsAreText ? '{"path":' : { path: 7 },
      );
      expect(front.requests[1].body).toContain('[failed]');
    });

    await test.step('a cut stream is asked for again, and its call never runs', async () => {
      const send = (stream: string, response) =>
        response.end(framesBefore(stream, dialect.closing));
      const answer = { content: 'Half of it', ...call('write_file', { path: 'c', content: 'c' }) };
      const { said, ofType } = await run({ answer, send }, { answer: say('Whole.') });
      expect(said).toBe('Whole.');
      expect(ofType('tool.call')).toEqual([]);
    });

    await test.step('a rate limit is waited out', async () => {
      expect((await run(dialect.busy, { answer: say('Later.') })).said).toBe('Later.');
    });

    await test.step('an overflow that cannot be compacted pauses with its cause', async () => {
      const { said } = await run(...Array(5).fill(dialect.overflow));
      expect(said).toContain("no longer fits the model's context");
    });

    await test.step('a refused key pauses at once', async () => {
      expect((await run(dialect.badKey(KEY))).said).toMatch(/refused the API key.*\[key\]/);
      expect(front.requests).toHaveLength(1);
    });

    await test.step('Stop closes the connection', async () => {
      let closed: Promise<unknown>;
      const send = (stream: string, response) => {
        closed = once(response, 'close');
        response.write(framesBefore(stream, dialect.closing));
      };
      const id = await start({ answer: say('This answer goes on and on, and never ends.'), send });
      await expect
        .poll(async () => JSON.stringify(await eventsOf(id)))
        .toContain('This answer goes');
      await stop(id);
      await closed;
      expect((await atrium.wait(id)).status).toBe('stopped');
      expect(front.requests).toHaveLength(1);
    });

    await test.step('a key that the server echoes is kept nowhere', async () => {
      await run(
        { answer: call('write_file', { path: 'echo.txt', content: `Written ${KEY}` }) },
        { answer: say(`Echoed ${KEY}`) },
      );
      expect(await atrium.listNames('~')).not.toContain('echo.txt');
      await expect(page.getByText('Echoed [key hidden]').first()).toBeVisible();
      expect(await page.content()).not.toContain('planted');
      expect(front.requests[1].body).not.toContain('planted');
      const stored = await readAllStored(page);
      for (const sample of ['apricot', 'Echoed', 'refused the API key']) {
        expect(stored).toContain(sample);
      }
      expect(stored).not.toContain('planted');
    });
  });
}
