import { type FormEvent, type ReactNode, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { kernel } from '../../state/kernel';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Callout } from '../../ui/feedback';
import { Field } from '../../ui/field';
import styles from './python-page.module.css';
import { Section } from './section';

export function PackageSources(): ReactNode {
  const settings = useWorkspace(({ view }) => view?.settings);
  const [typedPyodide, setPyodide] = useState<string | null>(null);
  const [typedPypi, setPypi] = useState<string | null>(null);
  const [notice, setNotice] = useState<{ tone: 'done' | 'failed'; text: string } | null>(null);
  const pyodide = typedPyodide ?? settings?.pyodideUrl ?? '';
  const pypi = typedPypi ?? settings?.pypiUrl ?? '';

  function save(event: FormEvent): void {
    event.preventDefault();
    kernel.changeSettings({ pyodideUrl: pyodide || null, pypiUrl: pypi || null }).then(
      () => setNotice({ tone: 'done', text: 'Saved.' }),
      (error: unknown) => setNotice({ tone: 'failed', text: messageOf(error) }),
    );
  }

  return (
    <Section
      title="Sources"
      about="Leave these empty unless you host the packages yourself. Your server must allow this site through CORS."
    >
      <form className={styles.sources} onSubmit={save} onChange={() => setNotice(null)}>
        <Field
          label="Pyodide packages"
          type="url"
          placeholder="Pyodide’s own address, on cdn.jsdelivr.net"
          hint="The folder that holds the wheels."
          value={pyodide}
          onChange={(event) => setPyodide(event.target.value)}
        />
        <Field
          label="Package index"
          type="url"
          placeholder="https://pypi.org/simple/"
          hint="The address that pip takes as its index URL."
          value={pypi}
          onChange={(event) => setPypi(event.target.value)}
        />
        <ButtonRow>
          <Button type="submit">Save sources</Button>
        </ButtonRow>
        {notice && (
          <Callout tone={notice.tone} role={notice.tone === 'failed' ? 'alert' : 'status'}>
            {notice.text}
          </Callout>
        )}
      </form>
    </Section>
  );
}
