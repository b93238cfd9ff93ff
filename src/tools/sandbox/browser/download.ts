import { messageOf, Refusal } from '../../../core/errors';
import type { ProgramName } from '../../../core/sandbox';
import { PROGRAMS } from '../programs';
import { servedFiles } from './served-files';

/** The largest engine is 34 MB, which this allows at half a megabit a second. */
const DOWNLOAD_TIMEOUT_MS = 600_000;

export interface ProgramFiles {
  module: Blob;
  assets: Record<string, Blob>;
}

async function download(path: string, baseUrl: string): Promise<Blob> {
  const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const response = await fetch(new URL(path, baseUrl), { signal });
  if (!response.ok) throw new Error(`status ${response.status} for ${path}`);
  return response.blob();
}

/** The sandbox can fetch nothing, so its code is fetched here and handed in. */
export async function downloadProgram(name: ProgramName, baseUrl: string): Promise<ProgramFiles> {
  const served = servedFiles().programs[name];
  try {
    const [module, ...assets] = await Promise.all([
      download(served.module, baseUrl),
      ...Object.entries(served.assets).map(
        async ([asset, path]) => [asset, await download(path, baseUrl)] as const,
      ),
    ]);
    return {
      module: new Blob([module], { type: 'text/javascript' }),
      assets: Object.fromEntries(assets),
    };
  } catch (error) {
    throw new Refusal(
      `${PROGRAMS[name].title} could not be downloaded (${messageOf(error)}). Check the connection, or reload the page.`,
    );
  }
}
