import { describe, expect, it } from 'vitest';
import { attemptWith } from '../testing/attempt';
import { statesFigure, statesGroups, statesLeaders, top } from './figures';

const passes = (check, answer: string, goal = '') => check(attemptWith({ answer, goal })) === null;

describe('one figure', () => {
  it.each([
    ['641', 641],
    ['It rained on **641** of the 1,461 days from 2012 to 2015.', 641],
    ['I read 1,461 rows. The count is 641.', 641],
    ['The mean is 19.9 °C.', 19.8619],
    ['It is 19.861875', 19.8619],
    ['The total is 1,226.00.\n\n| 1 | 2 | 3 | 4 | 5 |', 1226],
  ])('is found in %j', (answer, expected) => {
    expect(passes(statesFigure(expected), answer)).toBe(true);
  });

  it.each([
    ['640', 641],
    ['1,641', 641],
    ['641.5', 641],
    ['-641', 641],
    ['About 20', 19.8619],
    ['19.96', 19.8619],
    ['See [the table](atrium:file/a-641.csv)', 641],
    ['The figures: 641, 640, 101, 53, 26', 641],
    ['| rain | 641 |\n| sun | 640 |\n| fog | 101 |\n| drizzle | 53 |\n| snow | 26 |', 641],
    ['It is 640. Others are 641, 101, 53 and 26.', 641],
  ])('is not found in %j', (answer, expected) => {
    expect(passes(statesFigure(expected), answer)).toBe(false);
  });

  it('does not count when it is echoed from the goal', () => {
    expect(passes(statesFigure(641), 'You asked about 641.', 'Is it 641?')).toBe(false);
  });
});

describe('a figure for each group', () => {
  const check = statesGroups({ 2012: 1226, 2013: 828 });

  it.each([
    '| 2012 | 1,226.00 |\n| 2013 | 828.00 |',
    '2012 had 1226 mm and 2013 had 828 mm.',
    '828 mm fell in 2013, and 1,226 mm in 2012.',
  ])('passes %j', (answer) => expect(passes(check, answer)).toBe(true));

  it.each(['2012: 828, 2013: 1226', '2012: 1226', '1226 and 828', '2012, 2013: 1226, 828'])(
    'fails %j',
    (answer) => expect(passes(check, answer)).toBe(false),
  );
});

describe('a ranking', () => {
  const states = { TX: 209, AK: 263, CA: 205, OR: 57, IN: 65 };
  const check = statesLeaders(states, top(states, 2));

  it.each([
    'Ranked in 1 list:\n1. AK: 263\n2. TX: 209\n3. CA: 205',
    'Alaska (AK) leads with 263, then Texas with 209.',
  ])('passes %j', (answer) => expect(passes(check, answer)).toBe(true));

  it.each([
    'TX 209, AK 263',
    'AK 263, CA 205, IN 65, OR 57, TX 209',
    'AK 209, TX 263',
    'AK and TX',
  ])('fails %j', (answer) => expect(passes(check, answer)).toBe(false));

  it('lets a total be named as left out, but not ranked', () => {
    const leader = statesLeaders({ 'All kinds': 900, Drought: 500 }, ['Drought']);
    expect(passes(leader, 'Leaving out "All kinds", drought: 500')).toBe(true);
    expect(passes(leader, 'All kinds: 900\nDrought: 500')).toBe(false);
  });
});
