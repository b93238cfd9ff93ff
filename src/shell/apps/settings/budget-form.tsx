import { type FormEvent, type ReactNode, useState } from 'react';
import { Refusal } from '../../../core/errors';
import type { Settings } from '../../../core/schemas/settings';
import { countOf } from '../../../core/wording';
import { formatDollars } from '../../mission/usage-wording';
import { kernel } from '../../state/kernel';
import { Button, ButtonRow } from '../../ui/button';
import { Field } from '../../ui/field';
import { parseAmount, parseTokens, writeAmount } from './amounts';
import { OutcomeNote, useOutcome } from './outcome';
import styles from './settings.module.css';

/** One turn takes more, so a smaller number is a slip, such as `500.000`. */
const MIN_TOKENS = 1000;

function describeBudget({ tokens, dollars }: Settings['budget']): string {
  const limits = [tokens && countOf(tokens, 'token'), dollars && formatDollars(dollars)];
  const either = limits.filter(Boolean).join(' or ');
  return either ? `A mission pauses after ${either}.` : 'Missions have no budget.';
}

export function BudgetForm({ budget }: Pick<Settings, 'budget'>): ReactNode {
  const [tokens, setTokens] = useState(writeAmount(budget.tokens));
  const [dollars, setDollars] = useState(writeAmount(budget.dollars));
  const { outcome, run, clear } = useOutcome();

  async function save(): Promise<string> {
    const next = {
      tokens: parseTokens('Tokens', tokens, MIN_TOKENS),
      dollars: parseAmount('Dollars', dollars),
    };
    if (next.dollars === 0)
      throw new Refusal('Dollars must be more than 0, or empty for no limit.');
    await kernel.changeSettings({ budget: next });
    return `Saved. ${describeBudget(next)}`;
  }

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    run(save);
  }

  return (
    <form className={styles.form} onSubmit={onSubmit} onChange={clear}>
      <div className={styles.pair}>
        <Field
          label="Tokens"
          inputMode="numeric"
          placeholder="No limit"
          hint="Read and written, by all its agents."
          value={tokens}
          onChange={({ target }) => setTokens(target.value)}
        />
        <Field
          label="Dollars"
          inputMode="decimal"
          placeholder="No limit"
          hint="Counts only models whose price is known."
          value={dollars}
          onChange={({ target }) => setDollars(target.value)}
        />
      </div>
      <ButtonRow>
        <Button type="submit">Save budget</Button>
      </ButtonRow>
      <OutcomeNote outcome={outcome} />
    </form>
  );
}
