import type { JSX } from 'preact';
import { groundDistance } from '../../../../../client/seen.ts';
import type { Game } from '../../game/game.ts';
import { runTo } from '../../game/orders.ts';
import type { Step } from '../../game/quests.ts';
import { COMPASS, turnsTowards } from '../../game/village.ts';
import type { Spot } from '../../scene/camera.ts';
import { useRedraw } from '../skills/redraw.ts';

const REDRAW_MS = 200;
/** Nearer than this, the player has arrived. */
const MIN_DISTANCE = 400;

function Pointer({ game, text, place }: { game: Game; text: string; place: Spot }): JSX.Element | null {
  useRedraw(true, REDRAW_MS);
  const { position } = game;
  if (groundDistance(position, { y: 0, ...place }) < MIN_DISTANCE) return null;
  const turns = turnsTowards(position, place);
  const label = `${text}: run ${COMPASS[Math.round(turns * COMPASS.length) % COMPASS.length]}`;
  return (
    <button type="button" class="pointer" title={label} aria-label={label} onClick={() => runTo(game, place)}>
      <i style={{ rotate: `${turns}turn` }} />
    </button>
  );
}

export function Steps({ game, steps }: { game: Game; steps: readonly Step[] }): JSX.Element {
  return (
    <ul class="steps">
      {steps.map(({ text, progress, isDone, place }) => (
        <li class={isDone ? 'done' : ''}>
          <span>{text}</span> {progress && <b>{progress}</b>}
          {place && <Pointer game={game} text={text} place={place} />}
        </li>
      ))}
    </ul>
  );
}
