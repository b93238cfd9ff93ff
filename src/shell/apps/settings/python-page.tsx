import { type FormEvent, type ReactNode, useEffect, useState } from 'react';
import { messageOf, Refusal } from '../../../core/errors';
import type { PackageRow } from '../../../core/tool-data';
import { formatSize } from '../../../core/wording';
import { kernel } from '../../state/kernel';
import { Button } from '../../ui/button';
import { Callout, Caption, Loading } from '../../ui/feedback';
import { Input } from '../../ui/field';
import styles from './python-page.module.css';
import { PackageSources } from './python-page-sources';
import { Section } from './section';

/** A row of the `data` of `list_packages` or `search_packages`. */
interface Notice {
  tone: 'done' | 'failed';
  text: string;
}

async function call(tool: string, args: object): Promise<{ text: string; packages: PackageRow[] }> {
  const { ok, text, data } = await kernel.callTool(tool, args);
  if (!ok) throw new Refusal(text);
  return { text, packages: (data as { packages: PackageRow[] }).packages };
}

interface ListProps {
  label: string;
  rows: PackageRow[];
  isBusy: boolean;
  onInstall(name: string): void;
  onRemove(name: string): void;
}

function PackageList({ label, rows, isBusy, onInstall, onRemove }: ListProps): ReactNode {
  return (
    <ul className={styles.list} aria-label={label}>
      {rows.map(({ name, version, source, size }) => {
        const [verb, act] = size === null ? ['Install', onInstall] : ['Remove', onRemove];
        return (
          <li key={name}>
            <span>{name}</span>
            <small>
              {version} · {source === 'pypi' ? 'PyPI' : 'Pyodide'}
              {size !== null && ` · ${formatSize(size)}`}
            </small>
            <Button aria-label={`${verb} ${name}`} disabled={isBusy} onClick={() => act(name)}>
              {verb}
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

export default function PythonPage(): ReactNode {
  const [installed, setInstalled] = useState<PackageRow[] | null>(null);
  const [typed, setTyped] = useState('');
  const [found, setFound] = useState<PackageRow[] | null>(null);
  const [activity, setActivity] = useState<string | null>(null);
  const [notice, setNotice] = useState<Notice | null>(null);
  const isBusy = activity !== null;
  const query = typed.trim();

  useEffect(() => {
    call('list_packages', {}).then(
      ({ packages }) => setInstalled(packages),
      (error: unknown) => setNotice({ tone: 'failed', text: messageOf(error) }),
    );
  }, []);

  async function run(label: string, work: () => Promise<void>): Promise<void> {
    setActivity(label);
    setNotice(null);
    await work().catch((error: unknown) => setNotice({ tone: 'failed', text: messageOf(error) }));
    setActivity(null);
  }

  function change(label: string, tool: string, name: string): void {
    void run(`${label} ${name}…`, async () => {
      const { text } = await call(tool, { name });
      setInstalled((await call('list_packages', {})).packages);
      setFound(null);
      setNotice({ tone: 'done', text });
    });
  }

  function search(event: FormEvent): void {
    event.preventDefault();
    void run('Searching…', async () =>
      setFound((await call('search_packages', { query })).packages),
    );
  }

  const actions = {
    isBusy,
    onInstall: (name: string): void => change('Installing', 'install_package', name),
    onRemove: (name: string): void => change('Removing', 'remove_package', name),
  };
  return (
    <>
      <Section
        title="Python packages"
        about="numpy, pandas, matplotlib and the rest of Pyodide’s packages download when code first imports them. Others come from PyPI, by exact name. All are kept for offline use."
      >
        <form className={styles.search} onSubmit={search}>
          <Input
            aria-label="Package name"
            placeholder="Package name"
            spellCheck={false}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" disabled={isBusy || query === ''}>
            Search
          </Button>
          <Button disabled={isBusy || query === ''} onClick={() => actions.onInstall(query)}>
            Install
          </Button>
        </form>
        {activity && <Loading label={activity} />}
        {notice && (
          <Callout tone={notice.tone} role={notice.tone === 'failed' ? 'alert' : 'status'}>
            {notice.text}
          </Callout>
        )}
        {found?.length === 0 && (
          <Callout tone="quiet" role="status">
            None of Pyodide’s packages matches. PyPI cannot be searched: type the exact name and
            choose Install.
          </Callout>
        )}
        {!!found?.length && <PackageList label="Search results" rows={found} {...actions} />}
      </Section>
      <Section title="Installed" about="Stored in this browser, apart from your files.">
        {installed?.length === 0 && <Caption>No package has been downloaded yet.</Caption>}
        {!!installed?.length && (
          <PackageList label="Installed packages" rows={installed} {...actions} />
        )}
      </Section>
      <PackageSources />
    </>
  );
}
