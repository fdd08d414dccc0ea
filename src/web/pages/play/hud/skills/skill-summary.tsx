import type { ComponentChildren, JSX } from 'preact';
import { Picture } from '../../art/picture.tsx';
import { drawSkill } from '../../art/skills.ts';
import type { Game } from '../../game/game.ts';
import { costsOf, levelInfoOf } from '../../game/skill-facts.ts';

interface Props {
  readonly game: Game;
  readonly tid: number;
  readonly level: number;
  readonly children?: ComponentChildren;
}

/** A skill's level is shown as its rank, to tell it from the character's. */
export function SkillSummary({ game, tid, level, children }: Props): JSX.Element {
  const [info, details] = [game.skillInfo(tid), levelInfoOf(game, { tid, level })];
  return (
    <div class="summary skill">
      <Picture of={drawSkill(tid, info)} />
      <div>
        <b>
          {info.name} <small>Rank {level}</small>
        </b>
        {details && <span>{details.text}</span>}
        <small>{info.isPassive ? 'Passive' : details && costsOf(details)}</small>
        {children}
      </div>
    </div>
  );
}
