import { createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';

export interface TestWheel {
  name: string;
  version: string;
  fileName: string;
  bytes: Uint8Array;
  sha256: string;
  modules: string[];
  /** What the index says of it. */
  listing: { requiresPython?: string; yanked?: boolean; sha256?: string };
}

interface WheelOptions {
  /** By default one module, named as the project, that holds its version. */
  files?: Record<string, string | Uint8Array>;
  /** Lines of METADATA. */
  metadata?: string[];
  tag?: string;
  listing?: TestWheel['listing'];
}

export function buildWheel(name: string, version: string, options: WheelOptions = {}): TestWheel {
  const stem = name.replaceAll('-', '_');
  const { files = { [`${stem}.py`]: `VERSION = "${version}"` }, tag = 'py3-none-any' } = options;
  const fields = [
    'Metadata-Version: 2.1',
    `Name: ${name}`,
    `Version: ${version}`,
    ...(options.metadata ?? []),
  ];
  const metadata = `${fields.join('\n')}\n\nRequires-Dist: part-of-the-readme\n`;
  const entries = Object.entries({ ...files, [`${stem}-${version}.dist-info/METADATA`]: metadata });
  const bytes = zipSync(
    Object.fromEntries(
      entries.map(([path, content]) => [
        path,
        typeof content === 'string' ? strToU8(content) : content,
      ]),
    ),
  );
  return {
    name,
    version,
    fileName: `${stem}-${version}-${tag}.whl`,
    bytes,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    modules: Object.keys(files).map((path) => path.replace(/[/.].*/, '')),
    listing: options.listing ?? {},
  };
}
