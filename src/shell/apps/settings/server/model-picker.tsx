import { type ReactNode, useId, useState } from 'react';
import type { ModelInfo } from '../../../../core/providers';
import { countOf } from '../../../../core/wording';
import { Caption } from '../../../ui/feedback';
import { Choice, Field } from '../../../ui/field';
import { usePage } from '../../../ui/paged';
import { limitsOf } from './draft';
import { describeLimits } from './limit-fields';
import type { Listing } from './model-list';
import styles from './server.module.css';

/** Nobody scrolls further than this before searching. */
const FIRST_MODELS = 100;

interface ModelPickerProps {
  model: string;
  listing: Listing;
  onChange(model: string): void;
  onFocus(): void;
}

function search(models: readonly ModelInfo[], query: string): ModelInfo[] {
  const words = query.toLowerCase().split(/\s+/);
  return models.filter(({ id }) => words.every((word) => id.toLowerCase().includes(word)));
}

function hintFor(listing: Listing): string {
  if (listing === 'loading') return 'Asking the server for its models…';
  if (listing && 'models' in listing && listing.models.length > 0)
    return `Type to search ${countOf(listing.models.length, 'model')}, or to give any other name.`;
  return 'Type a name, or choose one when the server has listed its models.';
}

export function ModelPicker({ model, listing, onChange, onFocus }: ModelPickerProps): ReactNode {
  // Only typing narrows the list, so that it holds still while the arrow keys move through it.
  const [query, setQuery] = useState('');
  const group = useId();
  const models = listing !== 'loading' && listing && 'models' in listing ? listing.models : [];
  const { shown, more } = usePage(search(models, query), FIRST_MODELS);
  return (
    <>
      <Field
        label="Model"
        hint={hintFor(listing)}
        value={model}
        onFocus={onFocus}
        onChange={({ target }) => {
          setQuery(target.value);
          onChange(target.value);
        }}
      />
      {models.length > 0 && (
        <div role="radiogroup" aria-label="Models" className={styles.models}>
          {shown.map((listed) => (
            <Choice
              key={listed.id}
              type="radio"
              name={group}
              label={listed.id}
              hint={describeLimits(limitsOf(listed))}
              checked={listed.id === model.trim()}
              onChange={() => onChange(listed.id)}
            />
          ))}
          {shown.length === 0 && <Caption>No listed model has this name.</Caption>}
          {more}
        </div>
      )}
    </>
  );
}
