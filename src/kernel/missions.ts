import { messageOf, Refusal } from '../core/errors';
import type { MissionResult } from '../core/kernel-api';
import { MAX_GOAL_LENGTH } from '../core/limits';
import { foldMission } from '../core/mission/fold';
import { isUndone, type MissionSummary, summarize } from '../core/mission/selectors';
import type { MissionState } from '../core/mission/state';
import { resolvePath } from '../core/paths';
import { type Answer, answerSchema } from '../core/schemas/approvals';
import type { AtriumEvent, EventBody, Exchange } from '../core/schemas/events';
import { conversationStream, MAIN_BRANCH, missionOfStream, missionStream } from '../core/streams';
import { countOf } from '../core/wording';
import { answerEvents } from '../runtime/answers';
import { type MissionRun, runMission } from '../runtime/mission';
import { isObviousCommand } from '../runtime/obvious';
import type { RuntimePorts } from '../runtime/ports';
import { KEYS } from '../storage/keys';
import type { Author, Draft, Workspace } from '../storage/workspace';
import { folderFor } from './mission-folder';
import { indexRecords, MissionJournal } from './mission-journal';

/** A follow-up seldom reaches further back, and each exchange costs tokens on every turn. */
const MAX_HISTORY_EXCHANGES = 6;
const MAX_HISTORY_TEXT_LENGTH = 4000;
const MAX_HISTORY_FILES = 30;

const WITHOUT_MODEL = { brain: { id: 'simulated' }, roleBrains: {} } as const;

export type Opening = Omit<Draft, 'stored'>;

/** Starts, resumes and steers missions. It holds a mission in memory only while something is using it. */
export class Missions {
  private readonly journals = new Map<
    string,
    { journal: Promise<MissionJournal>; users: number }
  >();
  private readonly runs = new Map<string, Promise<MissionRun>>();
  /** The folders of running missions, which may not exist yet. */
  private readonly folders = new Map<string, string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly runtime: RuntimePorts,
    /** Called inside each commit that may have changed a mission's summary. */
    private readonly onProgress: (state: MissionState) => void,
  ) {}

  async resumeAll(): Promise<void> {
    for (const [, id] of await this.workspace.store.range<string>(KEYS.running)) {
      await this.launch(id).catch((error: unknown) => this.abandon(id, error));
    }
  }

  async start(
    author: Author,
    conversation: string,
    typed: string,
    attached: string[],
  ): Promise<string> {
    const goal = this.runtime.redactor.text(checkGoal(typed));
    const attachments = attached.map(resolvePath);
    const history = await this.historyOf(conversation);
    const { nodes } = await this.workspace.branch(MAIN_BRANCH);
    return this.begin(author, (mission) => {
      const { brain, roleBrains } = isObviousCommand(goal, nodes)
        ? WITHOUT_MODEL
        : this.runtime.settings();
      const folder = this.freeFolder(goal, nodes);
      const facts = {
        mission,
        goal,
        attachments,
        conversation,
        history,
        brain,
        roleBrains,
        folder,
      };
      const body: EventBody = { type: 'mission.start', branch: MAIN_BRANCH, ...facts };
      return {
        events: [
          { stream: missionStream(mission), body },
          {
            stream: conversationStream(conversation),
            body: { type: 'conversation.turn', mission },
          },
        ],
      };
    });
  }

  /** Commits a new mission's opening, lists it and sets it going. The draft's first event is in the mission's stream. */
  async begin(
    author: Author,
    prepare: (mission: string) => Opening | Promise<Opening>,
  ): Promise<string> {
    const [first] = await this.workspace.commit(author, async () => {
      const mission = this.runtime.newId();
      const opened = (sealed: AtriumEvent[]): MissionState =>
        stateOf(
          sealed.filter(({ stream }) => stream === missionStream(mission)),
          mission,
        );
      const opening = await prepare(mission);
      return {
        ...opening,
        records: (sealed) => [
          ...indexRecords(summarize(opened(sealed))),
          ...(opening.records?.(sealed) ?? []),
        ],
        stored: (sealed) => this.track(opened(sealed)),
      };
    });
    const id = missionOfStream(first?.stream ?? '') ?? '';
    await this.launch(id);
    return id;
  }

  /** A folder named after the goal, which neither exists nor is promised to a running mission. */
  freeFolder(goal: string, nodes: ReadonlyMap<string, unknown>): string {
    const reserved = new Set(this.folders.values());
    return folderFor(goal, (path) => nodes.has(path) || reserved.has(path));
  }

  async stop(id: string): Promise<void> {
    const run = await this.runs.get(id);
    await (run ? run.stop() : this.withJournal(id, async () => {}));
  }

  async answer(author: Author, id: string, approval: string, given: Answer): Promise<void> {
    if (author.actor !== 'person') throw new Refusal('Only the person can answer an approval.');
    const answer = this.runtime.redactor.json(answerSchema.parse(given));
    await this.withJournal(id, (journal) =>
      journal.commitAs(author, () => ({
        events: answerEvents(journal.state, approval, answer, this.runtime.settings()),
      })),
    );
  }

  wait(id: string): Promise<MissionResult> {
    return this.withJournal(id, resultOf);
  }

  async list(before: string | null, limit: number): Promise<MissionSummary[]> {
    const options = { limit, reverse: true, ...(before === null ? {} : { before }) };
    const entries = await this.workspace.store.range<MissionSummary>(KEYS.missions, options);
    return entries.map(([, summary]) => summary);
  }

  /** Everyone at work on a mission shares one journal, so all of them see each commit. */
  async withJournal<Result>(
    id: string,
    work: (journal: MissionJournal) => Promise<Result>,
  ): Promise<Result> {
    const held = this.journals.get(id) ?? { journal: this.load(id), users: 0 };
    this.journals.set(id, held);
    held.users++;
    try {
      return await work(await held.journal);
    } finally {
      if (--held.users === 0) this.journals.delete(id);
    }
  }

  private async load(id: string): Promise<MissionJournal> {
    const events = await this.workspace.log.readVerified(missionStream(id));
    const journal = new MissionJournal(this.workspace, stateOf(events, id));
    journal.watch(() => this.track(journal.state));
    return journal;
  }

  /** Tells the clients of a mission's summary, with the next notice. */
  track(state: MissionState): void {
    if (state.status === 'running') this.folders.set(state.id, state.folder);
    else this.folders.delete(state.id);
    this.onProgress(state);
  }

  /** Resolves once the mission is under way. A mission that is already running, or over, is left as it is. */
  private async launch(id: string): Promise<void> {
    if (this.runs.has(id)) return;
    const started = new Promise<MissionRun>((resolve, reject) => {
      this.withJournal(id, async (journal) => {
        this.track(journal.state);
        const branch = await this.workspace.branch(journal.state.branch);
        resolve(runMission(this.runtime, journal, branch));
        await resultOf(journal);
      })
        .catch(reject)
        .finally(() => this.runs.delete(id));
    });
    this.runs.set(id, started);
    await started;
  }

  /** One damaged mission must not keep the workspace from opening. Its stream is left as it is. */
  private async abandon(id: string, error: unknown): Promise<void> {
    if (!(error instanceof Refusal)) throw error;
    console.warn(`Mission ${id} cannot be resumed. ${messageOf(error)}`);
    const summary = await this.workspace.store.get<MissionSummary>(KEYS.missions + id);
    if (summary)
      await this.workspace.store.write(
        indexRecords({ ...summary, status: 'failed', activity: null }),
      );
  }

  private async historyOf(conversation: string): Promise<Exchange[]> {
    const { log } = this.workspace;
    const stream = conversationStream(conversation);
    const after = Math.max(0, (await log.head(stream)).seq - MAX_HISTORY_EXCHANGES);
    const history: Exchange[] = [];
    for (const turn of await log.read(stream, after, MAX_HISTORY_EXCHANGES)) {
      if (turn.type !== 'conversation.turn') continue;
      // A mission that cannot be read must not block the rest of its conversation.
      const state = await this.withJournal(turn.mission, async (journal) => journal.state).catch(
        () => null,
      );
      if (state && state.status !== 'running') history.push(exchangeOf(state));
    }
    return this.runtime.redactor.json(history);
  }
}

function checkGoal(goal: string): string {
  if (typeof goal !== 'string' || goal.trim() === '') throw new Refusal('A mission needs a goal.');
  if (goal.length > MAX_GOAL_LENGTH) {
    throw new Refusal(
      `A goal can have at most ${countOf(MAX_GOAL_LENGTH, 'character')}. Put the rest in a file.`,
    );
  }
  return goal.trim();
}

function stateOf(events: AtriumEvent[], id: string): MissionState {
  const state = foldMission(null, events);
  if (!state) throw new Refusal(`There is no mission with the id ${id}.`);
  return state;
}

function resultOf(journal: MissionJournal): Promise<MissionResult> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { status, answer, files, unverified } = journal.state;
      if (status === 'running') return;
      unwatch();
      resolve({ status, answer, files, ...(unverified.length > 0 ? { unverified } : {}) });
    };
    const unwatch = journal.watch(check);
    check();
  });
}

function exchangeOf(state: MissionState): Exchange {
  return {
    goal: state.goal.slice(0, MAX_HISTORY_TEXT_LENGTH),
    attachments: state.attachments.slice(0, MAX_HISTORY_FILES),
    answer: state.answer.slice(0, MAX_HISTORY_TEXT_LENGTH),
    files: state.files.slice(0, MAX_HISTORY_FILES),
    undone: isUndone(state),
    unverified: state.unverified,
  };
}
