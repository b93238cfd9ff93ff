import { Cpu, Globe, ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { describeBrain } from '../../core/brain';
import { TIER_LABELS } from '../../core/tiers';
import { findApp } from '../apps';
import { describeActivity } from '../mission/activity';
import { openApproval, openMission, openSettings } from '../state/navigation';
import { frontWindow, useWindows } from '../state/windows';
import { useActivity, useWorkspace } from '../state/workspace';
import styles from './menu-bar.module.css';

const MINUTE_MS = 60_000;

function Clock(): ReactNode {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setTimeout(() => setNow(new Date()), MINUTE_MS - (now.getTime() % MINUTE_MS));
    return () => clearTimeout(timer);
  }, [now]);
  return <time className={styles.clock}>{now.toLocaleTimeString([], { timeStyle: 'short' })}</time>;
}

function LiveActivity(): ReactNode {
  const activity = useActivity();
  const restingText = useWorkspace(({ view, startFailure }) => {
    if (startFailure) return 'Not running';
    return view ? 'Idle' : 'Starting…';
  });
  if (!activity) {
    return (
      <span className={styles.activity} data-tone="quiet">
        <span>{restingText}</span>
      </span>
    );
  }
  const isWaiting = activity.kind === 'waiting';
  return (
    <button
      type="button"
      className={styles.activity}
      data-tone={isWaiting ? 'waiting' : 'agent'}
      onClick={() => (isWaiting ? openApproval : openMission)(activity.mission)}
    >
      <span>{describeActivity(activity)}</span>
    </button>
  );
}

function SettingItems(): ReactNode {
  const settings = useWorkspace(({ view }) => view?.settings);
  if (!settings) return null;
  const { name, destination } = describeBrain(settings.brain);
  return (
    <>
      <button type="button" className={styles.tier} onClick={() => openSettings('tier')}>
        <ShieldCheck />
        <span>Tier: {TIER_LABELS[settings.tier].name}</span>
      </button>
      <button type="button" className={styles.brain} onClick={() => openSettings('brain')}>
        {settings.brain.id === 'simulated' ? <Cpu /> : <Globe />}
        <span>
          {name} · {destination}
        </span>
      </button>
    </>
  );
}

export function MenuBar(): ReactNode {
  const app = useWindows(({ windows }) => findApp(frontWindow(windows)?.app));
  return (
    <header className={styles.bar}>
      <h1>Atrium</h1>
      <span className={styles.app}>{app?.name}</span>
      <LiveActivity />
      <SettingItems />
      <Clock />
    </header>
  );
}
