import { strFromU8, unzipSync } from 'fflate';
import { Refusal } from '../../../core/errors';
import { MEGABYTE } from '../../../core/limits';
import { formatSize } from '../../../core/wording';
import { normalName } from '../package';

/** Every run that imports the package unpacks it into memory. */
const MAX_UNPACKED_BYTES = 256 * MEGABYTE;

/** Mostly the project's README. */
const MAX_METADATA_BYTES = 4 * MEGABYTE;

const METADATA_PATH = /^[^/]+\.dist-info\/METADATA$/;
const MODULE_PATH = /^(\w+)(\/.*)?\.py$/;

export interface WheelFacts {
  imports: string[];
  requires: string[];
  requiresPython: string;
  extras: string[];
}

function unzipMetadata(fileName: string, bytes: Uint8Array): { paths: string[]; text: string } {
  const paths: string[] = [];
  let unpacked = 0;
  let metadata: Uint8Array | undefined;
  try {
    [metadata] = Object.values(
      unzipSync(bytes, {
        filter({ name, originalSize }): boolean {
          paths.push(name);
          unpacked += originalSize;
          const isInBounds = originalSize <= MAX_METADATA_BYTES && unpacked <= MAX_UNPACKED_BYTES;
          return isInBounds && METADATA_PATH.test(name);
        },
      }),
    );
  } catch {
    throw new Refusal(`${fileName} is not a wheel: it cannot be unzipped.`);
  }
  if (unpacked > MAX_UNPACKED_BYTES) {
    throw new Refusal(`${fileName} unpacks to more than ${formatSize(MAX_UNPACKED_BYTES)}.`);
  }
  if (!metadata) throw new Refusal(`${fileName} is not a wheel: it has no usable METADATA.`);
  return { paths, text: strFromU8(metadata) };
}

export function inspectWheel(fileName: string, bytes: Uint8Array): WheelFacts {
  const { paths, text } = unzipMetadata(fileName, bytes);
  // The form of an e-mail: a blank line ends the fields, and an indented line continues one.
  const [head = ''] = text.split(/\r?\n\r?\n/, 1);
  const lines = head.split(/\r?\n(?![ \t])/).map((line) => line.replace(/\s+/g, ' '));
  const valuesOf = (field: string): string[] =>
    lines
      .filter((line) => line.toLowerCase().startsWith(`${field}:`))
      .map((line) => line.slice(field.length + 1).trim());
  return {
    imports: [...new Set(paths.flatMap((path) => MODULE_PATH.exec(path)?.[1] ?? []))],
    requires: valuesOf('requires-dist'),
    requiresPython: valuesOf('requires-python')[0] ?? '',
    extras: valuesOf('provides-extra').map(normalName),
  };
}
