import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { usePage } from './paged';

function Letters({ text }: { text: string }): ReactNode {
  const { shown, more } = usePage([...text], 3);
  return (
    <>
      {shown.join('')}
      {more}
    </>
  );
}

test('a page never hides a single item behind its button', () => {
  expect(renderToStaticMarkup(<Letters text="abcd" />)).toBe('abcd');
  expect(renderToStaticMarkup(<Letters text="abcde" />)).toMatch(/^abc<button.*Show 2 more/);
});
