import type { VNode } from 'preact';
import './inspector.css';
import type { BehaviourDetails, EntityDetails } from '../../../../contracts/inspector.ts';
import { Button } from '../../shared/buttons.tsx';
import { fetchEntity } from '../api.ts';
import { type Field, Fields, fieldsOfState } from '../fields.tsx';
import { formatNumber } from '../format.ts';
import { HealthGauge } from '../health-gauge.tsx';
import { usePoll } from '../use-poll.ts';
import type { MapState, Selection } from './map-state.ts';

const PAUSE_MS = 400;
const MAX_THREATS = 50;

export function Inspector({ mapState, selection }: { mapState: MapState; selection: Selection }): VNode {
  const { id, details, isGone } = selection;
  usePoll('entity', PAUSE_MS, async () => mapState.setDetails(id, await fetchEntity(id)), [id]);
  const { Stats, Vitals } = details?.components ?? {};
  return (
    <>
      <header>
        <div class="toolbar">
          <h2>{details?.name ?? `Entity ${id}`}</h2>
          <div class="buttons">
            <Button
              label="Follow"
              class="small"
              aria-pressed={mapState.isFollowing}
              onClick={() => mapState.setFollowing(!mapState.isFollowing)}
            />
            <Button label="×" class="small" aria-label="Close" onClick={() => mapState.select(undefined)} />
          </div>
        </div>
        {details && (
          <p class="faint">
            {Stats?.level ? `Level ${Stats.level} ${details.kind}` : details.kind}, id {id}
          </p>
        )}
        {Stats && Vitals && <HealthGauge hp={Number(Vitals.hp)} maxHp={Number(Stats.maxHp)} />}
        {isGone && <p class="problem">It has left the world.</p>}
      </header>
      {details?.kind === 'monster' && (
        <>
          <Threats threats={details.threats} onPick={(attacker) => mapState.select(attacker)} />
          <section aria-label="Behaviour state">
            <h3>Behaviour state</h3>
            {details.behaviours.length === 0 && (
              <p class="faint">It follows the built-in rules, or you are below GM level 3.</p>
            )}
            {details.behaviours.map((behaviour) => (
              <Fields key={behaviour.name} title={behaviour.name} fields={fieldsOf(behaviour)} />
            ))}
          </section>
        </>
      )}
      {details && (
        <section aria-label="Components">
          <h3>Components</h3>
          {Object.entries(details.components).map(([name, fields]) => (
            <Fields key={name} title={name} fields={Object.entries(fields)} />
          ))}
        </section>
      )}
    </>
  );
}

function Threats({ threats, onPick }: { threats: EntityDetails['threats']; onPick: (id: number) => void }): VNode {
  return (
    <section aria-label="Threat list">
      <h3>Threat list</h3>
      {threats.length === 0 && <p class="faint">It is fighting nobody.</p>}
      <ol class="threats">
        {threats.slice(0, MAX_THREATS).map(({ id, name, threat }) => (
          <li key={id}>
            <Button label={name} class="link" onClick={() => onPick(id)} />
            <progress aria-hidden="true" value={threat} max={threats[0].threat || 1} />
            <span>{formatNumber(threat)}</span>
          </li>
        ))}
      </ol>
      {threats.length > MAX_THREATS && <p class="faint">And {threats.length - MAX_THREATS} more.</p>}
    </section>
  );
}

function fieldsOf(details: BehaviourDetails): Field[] {
  const { phase, params } = details;
  return [
    ...(phase > 0 ? [['phase', phase] as const] : []),
    ...fieldsOfState(details),
    ...Object.entries(params).map(([name, value]): Field => [`params.${name}`, value]),
  ];
}
