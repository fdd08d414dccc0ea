import type { JSX } from 'preact';
import { drawCharacter } from '../art/characters.ts';
import { COINS } from '../art/items.ts';
import { Picture } from '../art/picture.tsx';
import type { Game } from '../game/game.ts';
import { CastBar } from './skills/cast-bar.tsx';
import { StatusIcons } from './skills/status-icons.tsx';
import { PlayerActions } from './social/player-actions.tsx';

interface MeterProps {
  readonly label: 'Health' | 'Mana' | 'Experience';
  readonly value: number;
  readonly max: number;
}

export function Meter({ label, value, max }: MeterProps): JSX.Element {
  return (
    <div
      class={`meter ${label.toLowerCase()}`}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
    >
      <i style={{ transform: `scaleX(${max ? Math.min(value / max, 1) : 0})` }} />
      <span>
        {label === 'Experience' && 'Experience '}
        {value} / {max}
      </span>
    </div>
  );
}

export function Gold({ amount }: { amount: number }): JSX.Element {
  return (
    <span class="gold">
      <Picture of={COINS} />
      {amount.toLocaleString('en')} gold
    </span>
  );
}

export function PlayerFrame({ game }: { game: Game }): JSX.Element {
  const { self } = game.model;
  return (
    <section class="frame player" aria-label="Your character">
      <Picture of={drawCharacter(self)} />
      <div>
        <header>
          <b>{self.name}</b>
          <small>Level {self.level}</small>
        </header>
        <Meter label="Health" value={self.hp} max={self.maxHp} />
        <Meter label="Mana" value={self.mp} max={self.maxMp} />
        <Gold amount={self.gold} />
        <StatusIcons game={game} cid={self.cid} />
      </div>
    </section>
  );
}

export function TargetFrame({ game }: { game: Game }): JSX.Element | null {
  const target = game.model.characters.get(game.targetCid);
  if (!target || target.kind === 'npc') return null;
  const title = game.model.journal.titleNames.get(target.titleTid);
  return (
    <section class="frame target" aria-label="Target">
      <Picture of={drawCharacter(target)} />
      <div>
        <header>
          <b>{target.name}</b>
          <small>Level {target.level}</small>
        </header>
        {title && <small class="guild">[{title}]</small>}
        {target.guildName && <small class="guild">‹{target.guildName}›</small>}
        <Meter label="Health" value={target.hp} max={target.maxHp} />
        {target.kind === 'player' && <PlayerActions game={game} other={target} />}
        <StatusIcons game={game} cid={target.cid} />
        <CastBar game={game} cid={target.cid} />
      </div>
    </section>
  );
}

export function Experience({ game }: { game: Game }): JSX.Element {
  const { exp, level } = game.model.self;
  // The maximum level has no experience target.
  return <Meter label="Experience" value={exp} max={game.tables.expToLeave[level] ?? exp} />;
}
