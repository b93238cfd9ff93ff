import { planSchema } from '../core/schemas/plan';
import type { ToolOutput } from '../core/tool';
import type { PlanData, StepReport } from '../core/tool-data';
import { countOf } from '../core/wording';
import { isAllowed } from '../substrate/gate';
import { defineAgentTool } from './agent-tools';
import { askOnce, gateStateOf, latestApproval } from './approvals';
import { describeReport, paragraphs } from './briefing';
import { checkPlan } from './plan-check';
import { append, entryOf } from './ports';
import { withReview } from './review';
import { abridge } from './room';
import { runSteps } from './scheduler';

/** The whole plan runs inside this one call, so synthesis and replanning are just the orchestrator's next turn. */
export const submitPlan = defineAgentTool({
  name: 'submit_plan',
  description:
    'Hand work with several parts to the team. The person reviews the plan, the steps run, and you get their reports.',
  parameters: planSchema,
  async run(proposed, run, call, room): Promise<ToolOutput> {
    const { plans } = run.journal.state;
    if (!plans.has(call.id)) {
      // The built-in brain's reports are filled in from results, and a small model is a poor judge of one.
      const isReviewed = run.journal.state.brain.id !== 'simulated' && !room.isSmall;
      const plan = checkPlan(proposed);
      await append(run, {
        type: 'plan.submit',
        call: call.id,
        plan: isReviewed ? withReview(plan) : plan,
      });
    }
    if (entryOf(plans, call.id).status !== 'approved') {
      if (latestApproval(run, call.id) || !isAllowed(gateStateOf(run), { kind: 'plan' })) {
        const { decision, text = '' } = await askOnce(run, call, { kind: 'plan' });
        if (decision === 'reject') run.stop('You rejected the plan, so none of its steps ran.');
        if (decision === 'revise') return revisionOutput(text);
      }
      await append(run, { type: 'plan.start', call: call.id });
    }
    const output = reportsOutput(await runSteps(run, entryOf(plans, call.id)));
    return { ...output, text: abridge(output.text, room.textBudget) };
  },
});

function revisionOutput(feedback: string): ToolOutput {
  return {
    text: `The person asked for changes, so nothing ran. Submit a new plan. They said: ${feedback}`,
    summary: 'You asked for changes',
    data: { outcome: 'revise', feedback } satisfies PlanData,
  };
}

function reportsOutput(steps: StepReport[]): ToolOutput {
  const done = steps.filter(({ status }) => status === 'done');
  const undone = steps.filter(({ status }) => status !== 'done');
  const advice =
    undone.length === 0
      ? 'Every step is done. Give the person your answer.'
      : 'Some steps were not done. Submit a new plan for what is left, or tell the person what failed.';
  return {
    // A long text loses its middle, so failures and the final steps come first.
    text: paragraphs(advice, ...[...undone, ...done.reverse()].map(describeReport)),
    summary: `${done.length} of ${countOf(steps.length, 'step')} done`,
    data: { outcome: 'ran', steps } satisfies PlanData,
  };
}
