import fc from 'fast-check';
import { expect, test } from 'vitest';
import { call, latch, plan, scriptedBrain } from '../../kernel/testing/scripted-brain';
import { TOOLS } from '../../tools';
import { filesAt } from '../mission/files';
import { recordLive } from './testing/live-recorder';
import { Person } from './testing/person';
import { brainOf, FILES, scenarios, slowRead } from './testing/scenarios';
import { Timeline } from './timeline';

const toolsWith = (tool) => [...TOOLS.filter(({ name }) => name !== tool.name), tool];

function expectRealFiles(events, branches) {
  const touched = new Set(
    events
      .filter(({ type }) => type === 'tool.result' || type === 'undo')
      .flatMap(({ reads = [], changes }) => [...reads, ...changes.flatMap(Object.values)])
      .map((file) => file?.path),
  );
  const untouched = [...branches.get(1)].filter(([path]) => !touched.has(path));
  for (const [seq, real] of branches) {
    expect(new Map([...untouched, ...filesAt(events, seq)]), `files at ${seq}`).toEqual(real);
  }
}

test('seeking to any event gives the state that the kernel had, and the files of its branch', async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(scenarios, fc.nat(), async (scenario, offset) => {
    const person = new Person(scenario);
    const live = await recordLive({
      files: FILES,
      tools: toolsWith(slowRead),
      brain: brainOf(scenario, person.act),
    });
    const id = await person.play(live.harness).finally(live.end);
    const events = await live.harness.events(id);
    const timeline = new Timeline();
    timeline.append(events);

    const forward = events.map(({ seq }) => seq);
    const scattered = forward.map((seq) => 1 + ((seq * 7919 + offset) % events.length));
    const sought = [...forward, ...scattered].map((seq) => [seq, timeline.stateAt(seq)] as const);
    expect(live.states.size).toBe(events.length);
    for (const [seq, state] of sought) expect(state, `event ${seq}`).toEqual(live.states.get(seq));
    expectRealFiles(events, live.files);

    for (const event of events) {
      seen.add(event.type);
      seen.add(`${event.type} ${event.status ?? event.answer?.decision}`);
    }
  });
  await fc.assert(property, { numRuns: 50, endOnFailure: true });

  // The scenarios must reach what they are meant to, or the property says little.
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...['token', 'undo', 'plan.edit', 'mission.pause', 'mission.resume', 'note.read'],
      ...['step.retry', 'step.skip', 'approval.answer reject', 'approval.answer revise'],
      ...['tool.result failed', 'tool.result rejected', 'tool.result stopped'],
      ...['mission.done done', 'mission.done failed', 'mission.done stopped'],
    ]),
  );
});

test('a slow read does not bring back a file that another step has deleted', async () => {
  const [hasRead, mayEnd] = [latch(), latch()];
  const heldRead = {
    ...slowRead,
    async run({ path }, { files }) {
      await files.read(path);
      hasRead.open();
      await mayEnd.opened;
      return { text: path, summary: path };
    },
  };
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'read' }, { id: 'delete' }), 'Done'],
    read: [call('read_file', { path: 'a.txt' }), 'Done'],
    delete: [
      () => hasRead.opened.then(() => call('delete', { path: 'a.txt' })),
      () => {
        mayEnd.open();
        return 'Done';
      },
    ],
  });
  const live = await recordLive({ files: FILES, tools: toolsWith(heldRead), brain });
  const { id } = await live.harness.run('Work').finally(live.end);
  const events = await live.harness.events(id);
  expect(filesAt(events, 1).has('/home/a.txt')).toBe(true);
  expect(filesAt(events, events.length).has('/home/a.txt')).toBe(false);
  expectRealFiles(events, live.files);
});
