import { type ReactNode, useState } from 'react';
import type { ProviderId } from '../../../core/providers';
import type { ApiChoice } from '../../../core/schemas/settings';
import { kernel } from '../../state/kernel';
import { attempt } from '../../state/notices';
import { Choice } from '../../ui/field';
import pageStyles from './images-page.module.css';
import type { PageProps } from './page';
import { Section } from './section';
import { ServerForm } from './server-form';
import styles from './settings.module.css';

const PAINTING_PROVIDERS: ProviderId[] = ['openai', 'gemini'];

interface Option {
  label: string;
  hint: string;
}

interface ModelChoiceProps {
  setting: 'imageModel' | 'visionModel';
  choice: ApiChoice | null;
  none: Option;
  server: Option;
  providers?: ProviderId[];
}

function ModelChoice({ setting, choice, none, server, ...form }: ModelChoiceProps): ReactNode {
  // A server shows as picked while it is being set up, before it is in use.
  const [picked, setPicked] = useState<'none' | 'server' | null>(null);
  const showsServer = picked ? picked === 'server' : choice !== null;
  const save = (next: ApiChoice | null): Promise<void> =>
    kernel.changeSettings({ [setting]: next });

  function pickNone(): void {
    setPicked('none');
    attempt(save(null).finally(() => setPicked((now) => (now === 'none' ? null : now))));
  }

  return (
    <div className={styles.choices}>
      <Choice type="radio" name={setting} {...none} checked={!showsServer} onChange={pickNone} />
      <Choice
        type="radio"
        name={setting}
        {...server}
        checked={showsServer}
        onChange={() => setPicked('server')}
      />
      {showsServer && (
        <div className={pageStyles.setup}>
          <ServerForm choice={choice} onSave={save} isForImages {...form} />
        </div>
      )}
    </div>
  );
}

export default function ImagesPage({ settings }: PageProps): ReactNode {
  const { brain, imageModel, visionModel } = settings;
  return (
    <>
      <Section title="Making images" about="Agents ask first, and show you the prompt.">
        <ModelChoice
          setting="imageModel"
          choice={imageModel}
          providers={PAINTING_PROVIDERS}
          none={{ label: 'Off', hint: 'Agents can still draw charts.' }}
          server={{
            label: 'An image model',
            hint: 'A gpt-image model of OpenAI, or a Gemini image model. Each image is billed to your key.',
          }}
        />
      </Section>
      <Section title="Reading images" about="Agents ask first, and name the file and the question.">
        <ModelChoice
          setting="visionModel"
          choice={visionModel}
          none={{
            label: 'The main brain',
            hint:
              brain.id === 'api'
                ? `${brain.model}, if it can see images.`
                : 'The one in use cannot see images, so this is off.',
          }}
          server={{ label: 'A vision model', hint: 'From any provider, or on your own machine.' }}
        />
      </Section>
    </>
  );
}
