import { openTransientDocument, useWindows } from '../state/windows';

const PARAMETER = 'replay';

/** Plays the mission file that `?replay=` names. The page's address keeps it until its window is closed. */
export function followReplayLink(): void {
  const written = new URLSearchParams(location.search).get(PARAMETER)?.trim();
  if (!written) return;
  // Made absolute, a bare name cannot be taken for a mission's id.
  const subject = URL.canParse(written, document.baseURI)
    ? new URL(written, document.baseURI).href
    : written;
  const opened = openTransientDocument('replay', subject);
  const unsubscribe = useWindows.subscribe(({ windows }) => {
    if (windows.some(({ id }) => id === opened)) return;
    unsubscribe();
    const page = new URL(location.href);
    page.searchParams.delete(PARAMETER);
    history.replaceState(history.state, '', page);
  });
}
