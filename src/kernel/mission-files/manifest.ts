import { z } from 'zod';
import { hashSchema } from '../../core/schemas/files';
import { countOf } from '../../core/wording';
import { hashJson } from '../../storage/chain';
import {
  altered,
  FORMAT,
  FORMAT_VERSION,
  MANIFEST_ENTRY,
  MAX_EVENTS,
  newer,
  notAMissionFile,
  tooLarge,
} from './format';

/** All that every version of the format is sure to have. */
const identitySchema = z.object({ format: z.literal(FORMAT), version: z.unknown().optional() });

const manifestSchema = z.looseObject({
  version: z.literal(FORMAT_VERSION),
  mission: z.string(),
  events: z.number().int().positive(),
  head: hashSchema,
  blobs: z.array(hashSchema),
  leftOut: z.array(hashSchema),
  hash: hashSchema,
});

export type Manifest = Pick<
  z.infer<typeof manifestSchema>,
  'mission' | 'events' | 'head' | 'blobs' | 'leftOut'
>;

export async function writeManifest(manifest: Manifest): Promise<Uint8Array> {
  const content = { format: FORMAT, version: FORMAT_VERSION, ...manifest };
  const text = JSON.stringify({ ...content, hash: await hashJson(content) }, null, 2);
  return new TextEncoder().encode(`${text}\n`);
}

export async function readManifest(bytes: Uint8Array): Promise<Manifest> {
  const json = parse(bytes);
  const identity = identitySchema.safeParse(json);
  if (!identity.success) throw notAMissionFile(`its ${MANIFEST_ENTRY} is of another format`);
  const { version } = identity.data;
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw newer(`its format is version ${version}, and this one reads ${FORMAT_VERSION}`);
  const parsed = manifestSchema.safeParse(json);
  if (!parsed.success)
    throw altered(`its manifest has no valid "${String(parsed.error.issues[0]?.path[0])}"`);
  const { hash, ...content } = parsed.data;
  if (content.events > MAX_EVENTS)
    throw tooLarge(`it has more than ${countOf(MAX_EVENTS, 'event')}`);
  if (hash !== (await hashJson(content))) throw altered('its manifest does not match its hash');
  return content;
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw altered('its manifest is not JSON');
  }
}
