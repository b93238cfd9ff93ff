import { MessageCircleQuestionMark } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Markdown } from '../../content/markdown/markdown';
import { Button, ButtonRow } from '../../ui/button';
import { Caption } from '../../ui/feedback';
import { Choice, Input } from '../../ui/field';
import styles from './approvals.module.css';
import { Card, type RequestProps } from './card';

interface QuestionProps extends RequestProps {
  question: string;
  options: string[];
}

export function Question({
  mission,
  approval,
  role,
  canAct,
  isBusy,
  answer,
  question,
  options,
}: QuestionProps): ReactNode {
  const [picked, setPicked] = useState<string | null>(null);
  const [typed, setTyped] = useState('');
  const text = picked ?? typed.trim();

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    answer({ decision: 'approve', text });
  }

  const title = `${role} has a question`;
  const card = { mission: mission.id, canAct, icon: MessageCircleQuestionMark, title };
  if (!canAct) {
    return (
      <Card {...card}>
        <Markdown text={question} folder={mission.folder} />
        {options.length > 0 && <Caption>Choices: {options.join(' · ')}</Caption>}
      </Card>
    );
  }
  return (
    <Card {...card}>
      <Markdown text={question} folder={mission.folder} />
      <form className={styles.form} onSubmit={onSubmit}>
        {[...new Set(options)].map((option) => (
          <Choice
            key={option}
            type="radio"
            name={approval.id}
            label={option}
            checked={picked === option}
            onChange={() => setPicked(option)}
          />
        ))}
        <Input
          aria-label="Your answer"
          placeholder={options.length > 0 ? 'Or write your own answer' : 'Your answer'}
          value={typed}
          onChange={(event) => {
            setPicked(null);
            setTyped(event.target.value);
          }}
        />
        <ButtonRow>
          <Button type="submit" variant="primary" aria-busy={isBusy} disabled={text === ''}>
            Answer
          </Button>
          <Button onClick={() => answer({ decision: 'reject' })}>Skip</Button>
        </ButtonRow>
      </form>
    </Card>
  );
}
