// validate → gate (outside effects) → run on a staged view → gate (true change set) → commit

import type { ChangeSet } from '../core/branch';
import type { CallState } from '../core/mission/state';
import type { Answer } from '../core/schemas/approvals';
import type { FileChange } from '../core/schemas/files';
import type { OutsideEffect, Tool } from '../core/tool';
import { grantFor, isAllowed } from '../substrate/gate';
import { answerForCall, ask, gateStateOf, latestApproval, requestEvent } from './approvals';
import { invoke, type PackedOutput, packOutput, parseArguments, resultEntry } from './invoke';
import { append, entryOf, type Run } from './ports';

/** Commits the call's one result, or throws what its caller must record as the failure. */
export async function runGatedCall(run: Run, call: CallState, tool: Tool): Promise<void> {
  if (latestApproval(run, call.id)?.subject.kind !== 'changes') {
    const args = parseArguments(tool.name, tool.parameters, call.args);
    const effect = tool.outside?.(args, run.settings());
    const refusal = effect ? await admitEffect(run, call, effect) : null;
    if (refusal) return recordRefusal(run, call, refusal);
    const { output, changeSet } = await invoke(tool, args, run, {
      settings: run.settings(),
      textBudget: 20000,
    });
    const packed = await packOutput(run, output);
    if (output.failed)
      return run.journal.commit(() => resultEntry(call.id, 'failed', packed, changeSet));
    await commitOrAsk(run, call, packed, basedOnWhatWasSeen(run, call, changeSet), []);
  }
  // The staged changes live in the approval, so this part goes on after a reload without running the tool again.
  while (!entryOf(run.journal.state.calls, call.id).result) {
    const subject = latestApproval(run, call.id)?.subject;
    if (subject?.kind !== 'changes')
      throw new Error('A call has neither a result nor an approval.');
    const answer = await answerForCall(run, call.id);
    if (answer.decision !== 'approve') return recordRefusal(run, call, answer);
    const { changes, reads, summary, output: hash } = subject;
    const blobs = new Map<string, Uint8Array>();
    await commitOrAsk(run, call, { summary, hash, blobs }, { changes, reads, blobs }, changes);
  }
}

/** An approval covers the very changes that it showed. One that had to be merged since is shown again. */
function commitOrAsk(
  run: Run,
  call: CallState,
  output: PackedOutput,
  staged: ChangeSet,
  approved: readonly FileChange[],
): Promise<void> {
  return run.journal.commit(async () => {
    const changeSet = await run.branch.rebase(staged);
    const { changes, reads } = changeSet;
    const shown = new Set(approved);
    const gate = gateStateOf(run);
    const result = resultEntry(call.id, 'ok', output, changeSet);
    if (
      isAllowed(gate, { kind: 'changes', changes: changes.filter((change) => !shown.has(change)) })
    ) {
      return result;
    }
    const { summary, hash } = output;
    const grant = grantFor(gate, changes);
    const request = requestEvent(run, call, {
      kind: 'changes',
      changes,
      reads,
      summary,
      output: hash,
      grant,
    });
    return { events: [request], blobs: result.blobs };
  });
}

/**
 * An agent that overwrites a file writes from the version that it last saw, which may be older than the one
 * that the call found. Naming that version lets the rebase keep what the person changed in between.
 */
function basedOnWhatWasSeen(run: Run, call: CallState, changeSet: ChangeSet): ChangeSet {
  if (!changeSet.changes.some(({ before }) => before)) return changeSet;
  const seen = new Map<string, string | null>();
  for (const { agent, result } of run.journal.state.calls.values()) {
    if (agent !== call.agent || !result) continue;
    for (const { path, hash } of result.reads) seen.set(path, hash);
    for (const { after } of result.changes) if (after) seen.set(after.path, after.hash);
  }
  for (const { path } of changeSet.reads) seen.delete(path);
  const changes = changeSet.changes.map((change) => {
    const { before, after } = change;
    const hash = before && after && before.hash !== after.hash && seen.get(before.path);
    return hash && hash !== before.hash ? { before: { ...before, hash }, after } : change;
  });
  return { ...changeSet, changes };
}

/** Gives the person's refusal, or null once the effect may start. */
async function admitEffect(
  run: Run,
  call: CallState,
  effect: OutsideEffect,
): Promise<Answer | null> {
  const { description, target } = effect;
  const earlier = latestApproval(run, call.id);
  let answer: Answer = { decision: 'approve' };
  if (earlier && earlier.seq > (call.effect ?? 0)) {
    answer = await answerForCall(run, call.id);
  } else if (call.effect !== null) {
    const again = `${description} again. It was interrupted, and may already have happened`;
    answer = await ask(run, call, { kind: 'outside', description: again, grant: null });
  } else if (!isAllowed(gateStateOf(run), { kind: 'outside', target })) {
    answer = await ask(run, call, {
      kind: 'outside',
      description,
      grant: { kind: 'outside', target },
    });
  }
  if (answer.decision !== 'approve') return answer;
  await append(run, { type: 'tool.effect', call: call.id });
  return null;
}

async function recordRefusal(run: Run, call: CallState, answer: Answer): Promise<void> {
  const isRevision = answer.decision === 'revise';
  const verdict = isRevision
    ? 'The person asked for changes, so nothing was done.'
    : 'The person rejected this, so nothing was done. Do not try it again.';
  const output = await packOutput(run, {
    text: answer.text ? `${verdict} They said: ${answer.text}` : verdict,
    summary: isRevision ? 'You asked for changes' : 'You rejected this',
  });
  await run.journal.commit(() => resultEntry(call.id, 'rejected', output));
}
