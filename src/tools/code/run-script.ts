import { Refusal } from '../../core/errors';
import { HOME } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import type { ToolContext, ToolOutput } from '../../core/tool';
import type { CodeData } from '../../core/tool-data';
import type { ScriptJob, ScriptReply } from '../sandbox/script/contract';
import { checkDrive } from './check-drive';
import { chooseFirstContent, chooseMoreContent } from './content-choice';
import { parseReply } from './reply';
import { reportFailure, reportSuccess, type Script } from './report';
import { stageChanges } from './stage-changes';

/** Time for the program to load the content, and to stop the code itself and keep its output. */
const GRACE_MS = 3000;

/** By then the budget for content has passed its limit twice over. */
const MAX_RERUNS = 8;

async function runWith(
  content: FileNode[],
  { language, code, timeoutMs }: Script,
  before: FileNode[],
  { files, sandbox, signal }: ToolContext,
): Promise<ScriptReply> {
  const given = new Set(content);
  const hashes = new Set(content.map(({ hash }) => hash));
  const drive = before.map((node) => {
    const { path, kind, size, modified, hash } = node;
    return { path, kind, size, modified, hash: given.has(node) ? hash : null };
  });
  const job: ScriptJob = { code, timeoutMs, drive };
  const reply = await sandbox.run(language, job, {
    signal,
    timeoutMs: timeoutMs + GRACE_MS,
    async readBlob(hash) {
      if (!hashes.has(hash)) throw new Refusal('That content was not given to this run.');
      return files.readBlob(hash);
    },
  });
  return parseReply(reply);
}

/** Runs the code until it has had all the content that it opens. See `content-choice.ts`. */
async function runToEnd(
  script: Script,
  before: FileNode[],
  context: ToolContext,
): Promise<ScriptReply> {
  const allFiles = before.filter(({ kind }) => kind === 'file');
  const opened = new Set<string>();
  let content = chooseFirstContent(allFiles, script.code);
  for (let reruns = 0; reruns <= MAX_RERUNS; reruns++) {
    const reply = await runWith(content, script, before, context);
    const lacked = allFiles.find(({ path }) => path === reply.missing[0]);
    if (!lacked) return reply;
    for (const path of reply.opened) opened.add(path);
    content = chooseMoreContent(allFiles, opened, lacked.path, reruns);
  }
  throw new Refusal('The code opens more files than one run can load. Work on fewer at a time.');
}

export async function runScript(script: Script, context: ToolContext): Promise<ToolOutput> {
  const { files, signal } = context;
  const before = files.walk(HOME);
  let data: CodeData = { stdout: '', stderr: '', result: null };
  try {
    const { stdout, stderr, result, error, opened, drive } = await runToEnd(
      script,
      before,
      context,
    );
    data = { stdout, stderr, result };
    for (const path of opened) files.markRead(path);
    if (error !== null) return reportFailure(script, data, error);
    const changes = await stageChanges(files, before, checkDrive(drive, before));
    return reportSuccess(script, data, changes);
  } catch (error) {
    if (signal.aborted || !(error instanceof Refusal)) throw error;
    return reportFailure(script, data, error.message);
  }
}
