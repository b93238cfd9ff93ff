import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { expect, test } from 'vitest';
import { markFigures } from './figure-marks';

const render = (text: string, figures: string[]) =>
  renderToStaticMarkup(
    <ReactMarkdown rehypePlugins={[[markFigures, figures]]}>{text}</ReactMarkdown>,
  );

test('marks whole figures, at any depth, and never a part of another', () => {
  expect(render('**42** of 142, 42.5 and Q42 is 7%, or 42.', ['42', '7%'])).toBe(
    '<p><strong><mark>42</mark></strong> of 142, 42.5 and Q42 is <mark>7%</mark>, or <mark>42</mark>.</p>',
  );
});
