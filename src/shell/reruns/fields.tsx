import { FilePlus } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useRef } from 'react';
import type { ParameterKind, RerunInput, RerunParameter } from '../../core/requests/reruns';
import { FilePicker } from '../transfer/file-picker';
import type { Selection } from '../transfer/selection';
import { Button } from '../ui/button';
import { Field, SelectField } from '../ui/field';
import { labelOfReference } from './references';
import styles from './rerun-dialog.module.css';

const CONTROLS: Partial<Record<ParameterKind, ComponentProps<'input'>>> = {
  date: { type: 'date' },
  year: { inputMode: 'numeric' },
  'month number': { inputMode: 'numeric' },
  'quarter number': { inputMode: 'numeric' },
};

interface InputFieldProps {
  input: RerunInput;
  value: string;
  onChange(value: string): void;
  onAdd(selection: Selection): void;
}

export function InputField({ input, value, onChange, onAdd }: InputFieldProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className={styles.input}>
      <SelectField
        label={`In place of ${labelOfReference(input.was)}`}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        {[...new Set([...input.options, value])].map((option) => (
          <option key={option} value={option}>
            {labelOfReference(option)}
          </option>
        ))}
      </SelectField>
      <Button icon={FilePlus} onClick={() => picker.current?.click()}>
        Add a file
      </Button>
      <FilePicker ref={picker} onPick={onAdd} />
    </div>
  );
}

interface ParameterFieldProps {
  parameter: RerunParameter;
  value: string;
  onChange(value: string): void;
}

export function ParameterField({ parameter, value, onChange }: ParameterFieldProps): ReactNode {
  const list = useId();
  const { label, kind, was, options } = parameter;
  return (
    <div>
      <Field
        label={label}
        hint={value === was ? 'As last time' : `Was ${was}`}
        value={value}
        list={options.length > 0 ? list : undefined}
        onChange={(event) => onChange(event.target.value)}
        {...CONTROLS[kind]}
      />
      <datalist id={list}>
        {options.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </div>
  );
}
