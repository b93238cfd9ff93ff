import { createHash } from 'node:crypto';
import { strFromU8, strToU8 } from 'fflate';
import type { CompletionPart } from '../../../core/brain';
import { verifyMission } from '../../../core/verification';
import { forge } from '../../mission-files/testing/files';
import { createHarness, type Harness, type HarnessOptions } from '../../testing/harness';
import { A_MODEL, scriptedBrain } from '../../testing/scripted-brain';

export const sha256 = (content: string | Uint8Array) =>
  createHash('sha256').update(content).digest('hex');

export async function verify(harness: Harness, mission: string) {
  const verification = await verifyMission(harness, mission, { ticket: 'test' });
  const lines = verification.checks.map(({ name, verdict }) => `${name}: ${verdict}`);
  return { ...verification, lines };
}

/** A finished mission in which a model took these turns. */
export async function played(
  turns: (CompletionPart | string)[],
  { contextTokens, ...options }: HarnessOptions & { contextTokens?: number } = {},
) {
  const brain = {
    ...scriptedBrain({ orchestrator: turns }),
    ...(contextTokens && { contextTokens }),
  };
  const home = await createHarness({ brain, ...options });
  await home.useBrain(A_MODEL);
  const { id } = await home.run('Do the job');
  return { home, id };
}

/** Verifies a mission file in a workspace that has nothing else. */
export async function verifyElsewhere(file: Uint8Array) {
  const away = await createHarness();
  return verify(away, await away.importMission(file));
}

/** Rewrites the content that `change` alters, and every hash that depends on it. */
export function forgeContent(file: Uint8Array, change: (text: string) => string) {
  return forge(file, ({ events, manifest, entries }) => {
    for (const hash of [...manifest.blobs]) {
      const text = strFromU8(entries[`blobs/${hash}`]);
      if (change(text) === text) continue;
      const forged = sha256(change(text));
      delete entries[`blobs/${hash}`];
      entries[`blobs/${forged}`] = strToU8(change(text));
      manifest.blobs = manifest.blobs.map((other: string) => (other === hash ? forged : other));
      events.splice(
        0,
        events.length,
        ...JSON.parse(JSON.stringify(events).replaceAll(hash, forged)),
      );
    }
  });
}
