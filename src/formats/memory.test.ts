import { expect, it } from 'vitest';
import { mergeMemory } from './memory';

it.each([
  ['keeps what was added meanwhile', '- a\n', '- A\n- b', '- a\n- c\n', '- A\n- b\n- c\n'],
  [
    'does not bring back what was removed meanwhile',
    '- a\n- b\n',
    '- a\n- b\n- c\n',
    '- b\n',
    '- b\n- c\n',
  ],
  ['clears only what the person saw', '- a\n', '', '- a\n- c\n', '- c\n'],
  ['clears to nothing', '- a\n', '', '- a\n', ''],
  [
    'takes either line ending',
    '- a\r\n\r\n- b\r\n',
    '- a\n\n- B\n',
    '- a\r\n\r\n- b\r\n',
    '- a\n\n- B\n',
  ],
])('a saved draft %s', (_, base, draft, current, merged) => {
  expect(mergeMemory(base, draft, current)).toBe(merged);
});
