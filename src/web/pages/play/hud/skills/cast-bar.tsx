import type { JSX } from 'preact';
import type { Game } from '../../game/game.ts';
import { castsInView, shareDone } from '../../game/skill-facts.ts';
import { useRedraw } from './redraw.ts';

const REDRAW_MS = 40;

export function CastBar({ game, cid }: { game: Game; cid: number }): JSX.Element | null {
  const cast = castsInView(game).get(cid);
  useRedraw(!!cast, REDRAW_MS);
  if (!cast) return null;
  const share = shareDone(cast, game.model.clock());
  return (
    <div class="meter cast" role="progressbar" aria-label={cast.name} aria-valuenow={Math.round(100 * share)}>
      <i style={{ transform: `scaleX(${share})` }} />
      <span>{cast.name}</span>
    </div>
  );
}
