import type { Task } from '../../core/brain';
import { runCode } from './commands/code';
import type { Command } from './commands/command';
import { create } from './commands/create';
import { find } from './commands/find';
import { inspect, inspectExactPath } from './commands/inspect';
import { organize } from './commands/organize';
import { remove, transfer } from './commands/transfer';
import { help } from './help';
import type { Job } from './replay';
import { answerTableGoal } from './tables/question';

const COMMANDS: Command[] = [runCode, create, organize, transfer, remove, inspect, find];

const COURTESY =
  /^(?:(?:hi|hello|hey|ok|okay|please|kindly|can you|could you|would you|i want you to|i['’]d like you to)[,!]? )+/i;
const GREETING =
  /^(hi|hello|hey|hi there|good (morning|afternoon|evening)|help( me)?|what (else )?can (you|i) (do|ask)|who are you|what are you|how does this work)?[\s.!?]*$/i;
const THANKS = /^(thanks|thank you)( a lot| very much)?[\s.!]*$/i;

const UNDO =
  /^(?:undo|revert|roll ?back|take (?:that|it) back)(?: (?:that|this|it|everything|all|(?:the |my |your )?(?:last |previous )?(?:changes?|mission|step|action|one)|what you (?:just )?did))?(?:,? please)?[\s.!?]*$/i;

export function* orchestrate(task: Task): Job {
  const shown = yield* inspectExactPath(task.goal);
  if (shown !== null) return shown;
  const goal = task.goal.normalize('NFC').trim().replace(COURTESY, '');
  if (GREETING.test(goal)) return help();
  if (THANKS.test(goal)) return 'You are welcome.';
  if (UNDO.test(goal)) {
    return 'I changed nothing. To take back what a mission did to your files, press **Undo** on that mission, here or in Missions.';
  }
  for (const command of COMMANDS) {
    const answer = yield* command(goal, task);
    if (answer !== null) return answer;
  }
  return yield* answerTableGoal(goal, task);
}
