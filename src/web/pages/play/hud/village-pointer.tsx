import type { JSX } from 'preact';
import type { Game } from '../game/game.ts';
import { runTo } from '../game/orders.ts';
import { COMPASS, villageOf } from '../game/village.ts';

export function VillagePointer({ game }: { game: Game }): JSX.Element | null {
  const { villageBearing } = game;
  if (villageBearing === undefined) return null;
  const label = `Village: run ${COMPASS[villageBearing]}`;
  return (
    <button type="button" class="village" title={label} aria-label={label} onClick={() => runTo(game, villageOf(game))}>
      <i style={{ rotate: `${villageBearing / COMPASS.length}turn` }} />
      Village
    </button>
  );
}
