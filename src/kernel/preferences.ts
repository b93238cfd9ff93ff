import { z } from 'zod';
import { Refusal } from '../core/errors';
import type { NewId } from '../core/ids';
import type { BrainSetup } from '../core/kernel-api';
import { brainChoiceSchema, type Settings, tierSchema } from '../core/schemas/settings';
import { WORKSPACE_STREAM } from '../core/streams';
import { STARTING_TIER, type Tier } from '../core/tiers';
import { KEYS } from '../storage/keys';
import type { StoreWrite } from '../storage/store';
import type { Vault } from '../storage/vault';
import type { Author, Workspace } from '../storage/workspace';
import { originOf } from './brains';

const DEFAULT_SETTINGS: Settings = { brain: { id: 'simulated' }, tier: STARTING_TIER };

/** The settings and the current conversation: the fold of the workspace's stream, kept as a snapshot. */
export class Preferences {
  settings = DEFAULT_SETTINGS;
  conversation = '';

  constructor(
    private readonly workspace: Workspace,
    private readonly vault: Vault,
    private readonly newId: NewId,
  ) {}

  async load(): Promise<void> {
    const { store } = this.workspace;
    this.settings = { ...DEFAULT_SETTINGS, ...(await store.get<Settings>(KEYS.settings)) };
    this.conversation = (await store.get<string>(KEYS.conversation)) ?? '';
    if (this.conversation === '') await this.startConversation({ actor: 'kernel' });
  }

  async startConversation(author: Author): Promise<void> {
    const conversation = this.newId();
    await this.workspace.commit(author, () => ({
      events: [{ stream: WORKSPACE_STREAM, body: { type: 'conversation.start', conversation } }],
      records: () => [[KEYS.conversation, conversation]],
      stored: () => {
        this.conversation = conversation;
      },
    }));
  }

  setTier(author: Author, tier: Tier): Promise<void> {
    return this.change(author, { tier: tierSchema.parse(tier) });
  }

  async useBrain(author: Author, setup: BrainSetup): Promise<void> {
    const hasAddress = setup?.id === 'api' && typeof setup.baseUrl === 'string';
    const origin = hasAddress ? originOf(setup.baseUrl) : null;
    const parsed = brainChoiceSchema.safeParse(setup);
    if (!parsed.success)
      throw new Refusal(`That brain cannot be used.\n${z.prettifyError(parsed.error)}`);
    const change = { brain: parsed.data };
    const key = setup.apiKey?.trim();
    if (origin === null || key === undefined) return this.change(author, change);
    if (/[^\x20-\x7e]/.test(key)) {
      throw new Refusal('The key has a line break or a character that no key has. Copy it again.');
    }
    const writes = await this.vault.writesToSet(origin, key);
    return this.change(author, change, writes, () => this.vault.stored(origin, key));
  }

  private async change(
    author: Author,
    change: Partial<Settings>,
    secrets: StoreWrite[] = [],
    onStored?: () => void,
  ): Promise<void> {
    await this.workspace.commit(author, () => {
      const settings = { ...this.settings, ...change };
      return {
        events: [{ stream: WORKSPACE_STREAM, body: { type: 'settings.change', settings } }],
        records: () => [[KEYS.settings, settings], ...secrets],
        stored: () => {
          this.settings = settings;
          onStored?.();
        },
      };
    });
  }
}
