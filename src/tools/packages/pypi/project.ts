// A project's page in the simple repository API, in its JSON form or its HTML form.

import { valid } from '@renovatebot/pep440';
import { z } from 'zod';
import { Refusal } from '../../../core/errors';
import { MEGABYTE } from '../../../core/limits';
import type { ToolContext } from '../../../core/tool';
import { UNREACHABLE, type WebRequest, type WebResponse } from '../../../core/tool-services';
import { normalName } from '../package';
import { indexFolder } from './address';

const PAGE_REQUEST: WebRequest = {
  headers: { accept: 'application/vnd.pypi.simple.v1+json, text/html;q=0.1' },
  // A project with thousands of releases has a page of several megabytes.
  maxBytes: 32 * MEGABYTE,
  timeoutMs: 60_000,
};

const PURE_WHEEL = /^([\w.]+)-([^-/]+)(?:-\d\w*)?-([\w.]+)-none-any\.whl$/;

const fileSchema = z.object({
  filename: z.string(),
  url: z.string(),
  hashes: z.object({ sha256: z.string().optional() }),
  'requires-python': z.string().nullish(),
  yanked: z.union([z.boolean(), z.string()]).nullish(),
});
type ListedFile = z.infer<typeof fileSchema>;

/** A pure-Python wheel. */
export interface Release {
  version: string;
  fileName: string;
  url: URL;
  /** Empty when the index gives none. */
  sha256: string;
  requiresPython: string;
  isYanked: boolean;
}

async function filesInHtml(html: string): Promise<ListedFile[]> {
  const { DomUtils, parseDocument } = await import('htmlparser2');
  return DomUtils.getElementsByTagName('a', parseDocument(html)).map((link) => {
    const { href = '', 'data-requires-python': python, 'data-yanked': yanked } = link.attribs;
    return {
      filename: DomUtils.textContent(link).trim(),
      url: href,
      hashes: { sha256: /#sha256=(\w+)/.exec(href)?.[1] },
      'requires-python': python,
      yanked: yanked !== undefined,
    };
  });
}

async function filesIn({ url, headers, bytes }: WebResponse): Promise<ListedFile[]> {
  const text = new TextDecoder().decode(bytes);
  if (!headers['content-type']?.includes('json')) return filesInHtml(text);
  try {
    return z.object({ files: z.array(fileSchema) }).parse(JSON.parse(text)).files;
  } catch {
    throw new Refusal(`${url} is not a page of a package index.`);
  }
}

/** `py3` and `py38` run on any later Python 3, but `cp38` only on its own. */
function suitsPython(tag: string, python: string): boolean {
  const minor = Number(python.split('.')[1]);
  const [, kind, from] = /^(py|cp)3(\d*)$/.exec(tag) ?? [];
  return kind === 'py' ? Number(from) <= minor : Number(from) === minor;
}

async function requestPage(url: URL, { network }: ToolContext): Promise<WebResponse> {
  try {
    return await network.request(url.href, PAGE_REQUEST);
  } catch (error) {
    if (!(error instanceof Refusal) || error.name !== UNREACHABLE) throw error;
    throw new Refusal(
      `${error.message} The browser may be offline, or the index may not allow this site (CORS), which some do only for a name that they lack.`,
    );
  }
}

/** Null when the index has no such project. */
export async function listReleases(
  name: string,
  python: string,
  context: ToolContext,
): Promise<Release[] | null> {
  const url = new URL(`${name}/`, indexFolder(context.settings));
  const page = await requestPage(url, context);
  if (page.status === 404) return null;
  if (page.status !== 200) throw new Refusal(`${url.host} answered ${page.status} for ${name}.`);
  return (await filesIn(page)).flatMap((file): Release[] => {
    const [, project = '', version = '', tags = ''] = PURE_WHEEL.exec(file.filename) ?? [];
    const runsHere = tags.split('.').some((tag) => suitsPython(tag, python));
    if (normalName(project) !== name || !valid(version) || !runsHere) return [];
    return [
      {
        version,
        fileName: file.filename,
        url: new URL(file.url, page.url),
        sha256: file.hashes.sha256?.toLowerCase() ?? '',
        requiresPython: file['requires-python'] ?? '',
        isYanked: Boolean(file.yanked),
      },
    ];
  });
}
