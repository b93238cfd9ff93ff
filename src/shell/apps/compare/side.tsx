import type { ReactNode } from 'react';
import { netChanges } from '../../../core/mission/selectors';
import type { MissionState } from '../../../core/mission/state';
import { nameOf } from '../../../core/paths';
import type { Family } from '../../../core/requests/forks';
import { fileTypeOf } from '../../content/file-types';
import { labelIn, nameIn } from '../../forks/family';
import { Answer } from '../../mission/answer';
import { Deliverables } from '../../mission/deliverables';
import { MissionScope } from '../../mission/scope';
import { openMission } from '../../state/navigation';
import { Boundary } from '../../ui/boundary';
import { Disclosure } from '../../ui/disclosure';
import { Caption } from '../../ui/feedback';
import { Select } from '../../ui/field';
import { Link } from '../../ui/link';
import { TextPreview } from '../preview/text-preview';
import { ApplyControl } from './apply-control';
import styles from './compare.module.css';
import { Facts } from './facts';

interface SideProps {
  family: Family;
  mission: MissionState;
  /** Names the choice of relatives. */
  label: string;
  onChoose(mission: string): void;
}

function Outcome({ mission }: { mission: MissionState }): ReactNode {
  if (mission.status === 'running') return <Caption>It has no answer yet.</Caption>;
  const report = netChanges(mission).findLast(
    ({ before, after }) =>
      after?.hash && after.hash !== before?.hash && fileTypeOf(after.path) === 'markdown',
  )?.after;
  return (
    <>
      <Answer mission={mission} />
      <Deliverables mission={mission} />
      {report && (
        <Disclosure variant="note" summary={`Read ${nameOf(report.path)} here`}>
          <TextPreview file={report} asMarkdown />
        </Disclosure>
      )}
    </>
  );
}

export function Side({ family, mission, label, onChoose }: SideProps): ReactNode {
  const { id } = mission;
  const name = nameIn(family, id);
  return (
    <section className={styles.side} aria-label={name}>
      <div className={styles.heading}>
        {family.members.length > 2 ? (
          <Select aria-label={label} value={id} onChange={({ target }) => onChoose(target.value)}>
            {family.members.map((member) => (
              <option key={member.id} value={member.id}>
                {labelIn(family, member)}
              </option>
            ))}
          </Select>
        ) : (
          <h4>
            <Link title="Show in Missions" onOpen={() => openMission(id)}>
              {name}
            </Link>
          </h4>
        )}
        <ApplyControl key={id} family={family} mission={mission} />
      </div>
      <Facts mission={mission} />
      <div className={styles.outcome} key={id}>
        <Boundary name="This outcome">
          <MissionScope mission={mission} asRecorded>
            <Outcome mission={mission} />
          </MissionScope>
        </Boundary>
      </div>
    </section>
  );
}
