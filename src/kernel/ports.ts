import type { Brain } from '../core/brain';
import type { Clock } from '../core/clock';
import type { NewId } from '../core/ids';
import type { Sandbox } from '../core/sandbox';
import type { BrainChoice } from '../core/schemas/settings';
import type { Tool } from '../core/tool';
import type { Store } from '../storage/store';

/** All that the kernel needs from its platform. */
export interface KernelPorts {
  store: Store;
  sandbox: Sandbox;
  fetch: typeof fetch;
  clock: Clock;
  newId: NewId;
  tools: readonly Tool[];
  /** Replaces the built-in brains, for a caller that scripts one. */
  openBrain?(choice: BrainChoice): Promise<Brain>;
}
