import type { JSX } from 'preact';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { Meter } from '../frames.tsx';
import { StatusIcons } from '../skills/status-icons.tsx';

export function PartyFrames({ game }: { game: Game }): JSX.Element | null {
  const { cid: ownCid, party } = game.model;
  if (!party.id) return null;
  return (
    <section class="party-frames" aria-label="Your party">
      {party.seenMembers().map(({ cid, name, level, hp, maxHp, dead }) => (
        <article key={cid} aria-label={name}>
          <button type="button" disabled={cid === ownCid} onClick={() => game.select(cid)}>
            {cid === party.leaderCid && (
              <span role="img" aria-label="Leader">
                ★
              </span>
            )}
            <b>{name}</b>
            <small>{dead ? 'Fallen' : `Level ${level}`}</small>
          </button>
          <Meter label="Health" value={hp} max={maxHp} />
          {cid !== ownCid && <StatusIcons game={game} cid={cid} />}
        </article>
      ))}
      <div class="acts">
        <Button label="Sharing" onClick={() => game.show({ kind: 'people', tab: 'Party' })} />
        <Button label="Leave" onClick={() => game.client.party.leave()} />
      </div>
    </section>
  );
}
