import pLimit, { type LimitFunction } from 'p-limit';
import type { Brain } from '../../core/brain';
import { Refusal } from '../../core/errors';
import type { LocalModel, LocalModels, Progress } from '../../core/local-models';
import { createLocalBrain } from './brain';
import { CATALOGUE, findModel, type Model } from './catalogue';
import type { Device } from './device';
import type { LoadEngine, ModelFiles, OnProgress } from './engine';
import { explain } from './failures';
import { judgeFit } from './fit';
import type { Receipt, Receipts } from './receipts';
import { EngineSlot } from './slot';

export interface LibraryPorts {
  receipts: Receipts;
  inspectDevice(): Promise<Device>;
  filesOf(model: Model): ModelFiles;
}

const FIT_ORDER = ['good', 'tight', 'no'];

export class Library implements LocalModels {
  private readonly slot = new EngineSlot();
  /** A cancelled download is still clearing up when the next one of that model can start. */
  private readonly queues = new Map<string, LimitFunction>();

  constructor(private readonly ports: LibraryPorts) {}

  async list(): Promise<LocalModel[]> {
    const [device, receipts] = await Promise.all([this.ports.inspectDevice(), this.downloaded()]);
    const hasHalfPrecision = device.gpu?.hasHalfPrecision ?? true;
    const offered = CATALOGUE.filter(
      ({ isHalfPrecision = hasHalfPrecision }) => isHalfPrecision === hasHalfPrecision,
    );
    const ids = new Set([...offered, ...receipts].map(({ id }) => id));
    return [...ids]
      .map((id) => describe(findModel(id), device, receipts))
      .sort((left, right) => rankOf(left) - rankOf(right));
  }

  async download(id: string, onProgress: OnProgress, signal: AbortSignal): Promise<void> {
    const model = findModel(id);
    try {
      await this.inTurn(id, () => this.install(model, onProgress, signal));
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error);
    }
  }

  async remove(id: string): Promise<void> {
    const model = findModel(id);
    await this.inTurn(id, () => this.discard(model));
  }

  open(id: string, onProgress: (progress: Progress | null) => void): Brain {
    const model = findModel(id);
    const load: LoadEngine = async (report, life) => {
      if (!(await this.isDownloaded(id)))
        throw new Refusal(
          `${model.name} is not in this browser. Download it in Settings, under Brain.`,
        );
      report({ stage: 'Loading the model', fraction: null });
      return this.ports.filesOf(model).load(report, life);
    };
    return createLocalBrain({ model: id, slot: this.slot, load, onProgress });
  }

  /** Clears away the downloads that a closed tab left unfinished. */
  async sweep(): Promise<void> {
    for (const { id } of await this.ports.receipts.list()) {
      await this.inTurn(id, async () => {
        if (!(await this.isDownloaded(id))) await this.discard(findModel(id));
      });
    }
  }

  /** A download ends by loading the model, since nothing less shows that it is whole and runs here. */
  private async install(model: Model, onProgress: OnProgress, signal: AbortSignal): Promise<void> {
    const { id } = model;
    if (await this.isDownloaded(id)) return;
    const { fit, fitReason } = judgeFit(model, await this.ports.inspectDevice(), false);
    if (fit === 'no') throw new Refusal(`${model.name} cannot run here. ${fitReason}`);
    const files = this.ports.filesOf(model);
    try {
      await this.ports.receipts.add({ id, bytes: null, isWhole: false });
      await files.fetch(onProgress, signal);
      onProgress({ stage: 'Starting the model', fraction: null });
      await this.slot.run(
        { model: id, load: (life) => files.install(onProgress, life), work: async () => {} },
        signal,
      );
      await this.ports.receipts.add({ id, bytes: await files.measure(), isWhole: true });
      signal.throwIfAborted();
    } catch (error) {
      await this.discard(model);
      throw error;
    }
  }

  private async discard(model: Model): Promise<void> {
    await this.ports.receipts.remove(model.id);
    this.slot.evict(model.id);
    await this.ports.filesOf(model).remove();
  }

  private async isDownloaded(id: string): Promise<boolean> {
    return (await this.downloaded()).some((receipt) => receipt.id === id);
  }

  private async downloaded(): Promise<Receipt[]> {
    return (await this.ports.receipts.list()).filter(({ isWhole }) => isWhole);
  }

  private inTurn(id: string, work: () => Promise<void>): Promise<void> {
    const queue = this.queues.get(id) ?? pLimit(1);
    this.queues.set(id, queue);
    return queue(work);
  }
}

function describe(model: Model, device: Device, receipts: Receipt[]): LocalModel {
  const { id, name, engine, memoryBytes, address } = model;
  const receipt = receipts.find((candidate) => candidate.id === id);
  const isDownloaded = receipt !== undefined;
  const downloadBytes = receipt?.bytes ?? model.downloadBytes;
  const fit = judgeFit({ ...model, downloadBytes }, device, isDownloaded);
  return {
    id,
    name,
    engine,
    downloadBytes,
    memoryBytes,
    source: new URL(address).host,
    isDownloaded,
    ...fit,
  };
}

/** A graphics card is so much faster that a tight fit on it comes before a good one on the processor. */
function rankOf({ fit, engine }: LocalModel): number {
  const isSlowOrUnfit = engine === 'cpu' || fit === 'no';
  return FIT_ORDER.indexOf(fit) + (isSlowOrUnfit ? FIT_ORDER.length : 0);
}
