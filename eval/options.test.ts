import { expect, it } from 'vitest';
import { type Options, parseOptions } from './options';

const parse = (line: string) => parseOptions(line.split(' '), { MY_KEY: 'secret' });

it('picks jobs by id and by kind, each once', () => {
  const { jobs } = parse('--jobs table/join,decline,decline/flight') as Options;
  expect(jobs.map(({ id }) => id)).toEqual(['table/join', 'decline/flight', 'decline/printer']);
});

it('takes the key from the environment, and keeps it out of the browser profile', () => {
  expect(parse('--brain openai --model m --key-env MY_KEY --context 8192')).toMatchObject({
    brain: { provider: 'openai', apiKey: 'secret', keep: 'visit', contextTokens: 8192 },
  });
});

it.each([
  ['--jobs tab', /No job is "tab"/],
  ['--model m', /needs --brain/],
  ['--brain ollama', /needs --model/],
  ['--brain openai --model m', /--key-env/],
  ['--brain ollama --model m --key-env UNSET', /--key-env/],
  ['--brain openai-compatible --model m', /needs --url/],
  ['--limit soon', /limit/],
  ['--fast', /--fast/],
])('names what is wrong with %s', (line, message) => expect(parse(line)).toMatch(message));
