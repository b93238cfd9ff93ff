import { type FormEvent, type ReactNode, useState } from 'react';
import { Refusal } from '../../../core/errors';
import { TAVILY } from '../../../core/providers';
import { kernel } from '../../state/kernel';
import { attempt } from '../../state/notices';
import { useWorkspace } from '../../state/workspace';
import { Button, ButtonRow } from '../../ui/button';
import { Callout } from '../../ui/feedback';
import { Choice, Field } from '../../ui/field';
import { OutcomeNote, useOutcome } from './outcome';
import { Section } from './section';
import settingsStyles from './settings.module.css';
import styles from './web-page.module.css';

function useHasKey(): boolean {
  return useWorkspace(({ view }) => view?.keyOrigins.includes(TAVILY) ?? false);
}

function TavilyForm({ isInUse }: { isInUse: boolean }): ReactNode {
  const hasKey = useHasKey();
  const isVisitKey = useWorkspace(({ view }) => view?.visitKeyOrigins.includes(TAVILY) ?? false);
  const [key, setKey] = useState('');
  const [isForVisit, setForVisit] = useState(isVisitKey);
  const { outcome, run, clear } = useOutcome();

  async function save(): Promise<string> {
    if (key.trim() === '') throw new Refusal('Paste your key from tavily.com first.');
    await kernel.setKey(TAVILY, { apiKey: key, keep: isForVisit ? 'visit' : 'saved' });
    await kernel.changeSettings({ search: 'tavily' });
    setKey('');
    return 'Saved. Searches go to Tavily.';
  }

  async function remove(): Promise<string> {
    await kernel.changeSettings({ search: 'keyless' });
    await kernel.setKey(TAVILY, { apiKey: '' });
    return 'The key is removed.';
  }

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    run(save);
  }

  return (
    <form className={styles.form} onSubmit={onSubmit} onChange={clear}>
      <Field
        label="Tavily API key"
        type="password"
        placeholder={hasKey ? 'Saved. Type here to replace it' : 'tvly-…'}
        hint="Stored encrypted in this browser, and sent only to api.tavily.com."
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      {key !== '' && (
        <Choice
          type="checkbox"
          label="Keep the key for this visit only"
          checked={isForVisit}
          onChange={(event) => setForVisit(event.target.checked)}
        />
      )}
      <ButtonRow>
        <Button type="submit" variant="primary">
          Save
        </Button>
        {hasKey && <Button onClick={() => run(remove)}>Remove key</Button>}
      </ButtonRow>
      <OutcomeNote outcome={outcome} />
      {!outcome && !hasKey && (
        <Callout tone="quiet">
          {isInUse
            ? 'There is no key, so searches fail until you save one.'
            : 'Until you save a key, searches go to Wikipedia and DuckDuckGo.'}
        </Callout>
      )}
    </form>
  );
}

export default function WebPage(): ReactNode {
  const isTavily = useWorkspace(({ view }) => view?.settings.search === 'tavily');
  const hasKey = useHasKey();
  // Tavily shows as picked while its key is being entered, before it is in use.
  const [picked, setPicked] = useState<'keyless' | 'tavily' | null>(null);
  const showsTavily = picked ? picked === 'tavily' : isTavily;

  function pick(search: 'keyless' | 'tavily'): void {
    setPicked(search);
    if (search === 'tavily' && !hasKey) return;
    attempt(kernel.changeSettings({ search }).finally(() => setPicked(null)));
  }

  return (
    <>
      <Section title="Web search" about="Agents ask before they search, and show you the query.">
        <div className={settingsStyles.choices}>
          <Choice
            type="radio"
            name="search"
            label="Wikipedia and DuckDuckGo"
            hint="English Wikipedia’s articles and DuckDuckGo’s instant answers. No key, but not the whole web."
            checked={!showsTavily}
            onChange={() => pick('keyless')}
          />
          <Choice
            type="radio"
            name="search"
            label="Tavily"
            hint="Searches the whole web with your key, and reads the pages that a browser may not."
            checked={showsTavily}
            onChange={() => pick('tavily')}
          />
          {showsTavily && <TavilyForm isInUse={isTavily} />}
        </div>
      </Section>
      <Section
        title="Reading pages"
        about={`Agents ask before they fetch an address, and send no cookies. Most sites do not let another site’s page read them. ${
          isTavily
            ? 'Atrium then gives the address to Tavily, which reads the page.'
            : 'Wikipedia does. For the others, use Tavily, or save the page and drop it into Files.'
        }`}
      />
    </>
  );
}
