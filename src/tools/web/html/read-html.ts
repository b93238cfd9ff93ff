import { Parser } from 'htmlparser2';
import { Pacer } from '../../files/pacer';
import { PageWriter } from './page-writer';

/** A few milliseconds of parsing, after which Stop can be heard. */
const SLICE_LENGTH = 8192;

/** Gives a page's content as Markdown. It builds no DOM, runs nothing and loads nothing. */
export async function readHtml(
  html: string,
  url: string,
  signal: AbortSignal,
): Promise<{ title: string; text: string }> {
  const writer = new PageWriter(url);
  const parser = new Parser({
    onopentag: (name, attributes) => writer.open(name, attributes),
    onclosetag: () => writer.close(),
    ontext: (text) => writer.text(text),
  });
  const pacer = new Pacer(signal);
  for (let start = 0; start < html.length; start += SLICE_LENGTH) {
    if (pacer.isDue()) await pacer.pause();
    parser.write(html.slice(start, start + SLICE_LENGTH));
  }
  parser.end();
  return writer.finish();
}
