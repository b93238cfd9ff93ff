import { wrap } from 'comlink';
import { holdForLife, type LobbyMessage, type Names } from '../channels';
import type { Handle, Notice, Requests, Sender } from '../protocol';
import { newSystemId } from '../system';

interface Pending {
  request: [sender: Sender, name: keyof Requests, args: unknown[]];
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

type Send = (...request: Pending['request']) => Promise<unknown>;

/** This tab's line to whichever kernel leads. Requests that a dead kernel left unanswered go to the next, in order. */
export class Connection {
  private readonly client = newSystemId();
  private readonly pending = new Set<Pending>();
  private link: { kernel: string; channel: BroadcastChannel } | null = null;
  private send: Send | null = null;
  private failure: Error | null = null;

  constructor(
    private readonly names: Names,
    private readonly onNotice: (notice: Notice) => void,
  ) {}

  async open(): Promise<void> {
    await holdForLife(this.names.lifeLock(this.client));
    const lobby = new BroadcastChannel(this.names.lobby);
    lobby.onmessage = ({ data }: MessageEvent<LobbyMessage>) => {
      if (data.type !== 'leader' || data.kernel === this.link?.kernel) return;
      this.linkTo(data.kernel);
      lobby.postMessage({
        type: 'join',
        kernel: data.kernel,
        client: this.client,
      } satisfies LobbyMessage);
    };
    lobby.postMessage({ type: 'hello' } satisfies LobbyMessage);
  }

  readonly handle = ((...request: Pending['request']) =>
    new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const pending = { request, resolve, reject };
      this.pending.add(pending);
      this.dispatch(pending);
    })) as Handle;

  /** No kernel can start: nothing waits for one, until another tab brings one up. */
  fail(error: Error): void {
    this.failure = error;
    for (const { reject } of this.pending) reject(error);
    this.pending.clear();
  }

  private linkTo(kernel: string): void {
    this.link?.channel.close();
    this.send = null;
    const channel = new BroadcastChannel(this.names.link(kernel, this.client));
    this.link = { kernel, channel };
    const remote = wrap<{ handle: Send }>(channel);
    channel.addEventListener('message', ({ data }: MessageEvent<{ notice?: Notice }>) => {
      if (data.notice?.first) {
        this.failure = null;
        this.send = remote.handle;
        for (const pending of this.pending) this.dispatch(pending);
      }
      if (data.notice) this.onNotice(data.notice);
    });
  }

  private dispatch(pending: Pending): void {
    const { send } = this;
    if (!send) return;
    send(...pending.request)
      .then(pending.resolve, pending.reject)
      .finally(() => this.pending.delete(pending));
  }
}
