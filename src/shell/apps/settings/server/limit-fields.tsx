import type { ReactNode } from 'react';
import { Disclosure } from '../../../ui/disclosure';
import { Caption } from '../../../ui/feedback';
import { Field } from '../../../ui/field';
import styles from '../settings.module.css';
import { LIMIT_LABELS, type Limits } from './draft';

const FIELDS = Object.keys(LIMIT_LABELS) as (keyof Limits)[];

export function describeLimits({ context, input, output }: Limits): string {
  const dollars = (typed: string): string => `$${typed.replace('$', '')}`;
  const price = input && output && `${dollars(input)} in, ${dollars(output)} out`;
  return [context && `${context} tokens`, price].filter(Boolean).join(' · ');
}

interface LimitFieldsProps {
  limits: Limits;
  onChange(change: Partial<Limits>): void;
}

export function LimitFields({ limits, onChange }: LimitFieldsProps): ReactNode {
  return (
    <Disclosure
      variant="note"
      summary={`Context size and price: ${describeLimits(limits) || 'not known'}`}
    >
      <div className={styles.pair}>
        {FIELDS.map((field) => (
          <Field
            key={field}
            label={LIMIT_LABELS[field]}
            inputMode="decimal"
            placeholder="Not known"
            value={limits[field]}
            onChange={({ target }) => onChange({ [field]: target.value })}
          />
        ))}
      </div>
      <Caption>
        Context size is in tokens, and prices are US dollars for a million tokens. Without a price,
        missions show no cost and only the budget in tokens applies.
      </Caption>
    </Disclosure>
  );
}
