import type { JSX } from 'preact';
import type { SeenStatus } from '../../../../../client/skills-model.ts';
import { Picture } from '../../art/picture.tsx';
import { drawSkill } from '../../art/skills.ts';
import type { Game } from '../../game/game.ts';
import { shortTime } from '../../game/skill-facts.ts';
import { useRedraw } from './redraw.ts';

const REDRAW_MS = 250;
/** A status with no end is sent with a duration of weeks. */
const ENDLESS_MS = 86_400_000;

/** Stands in for a TID, so that each status of a script has a colour of its own. */
const numberOf = (name: string): number => Array.from(name).reduce((sum, letter) => sum + letter.charCodeAt(0), 0);

function factsOf(game: Game, status: SeenStatus): SeenStatus & { name: string; isHostile: boolean } {
  const skill = game.skillInfo(status.skillTid);
  return { ...status, name: status.name ?? skill.name, isHostile: status.isHostile ?? !!skill.isHostile };
}

/** Hostile ones come first, as a frame may have no room for all. A tap does what the tooltip does for a mouse. */
export function StatusIcons({ game, cid }: { game: Game; cid: number }): JSX.Element | null {
  const statuses = game.model.skills.statusesOf(cid).map((status) => factsOf(game, status));
  statuses.sort((a, b) => Number(b.isHostile) - Number(a.isHostile) || a.name.localeCompare(b.name));
  useRedraw(statuses.length > 0, REDRAW_MS);
  if (statuses.length === 0) return null;
  return (
    <div class="statuses" role="group" aria-label="Statuses">
      {statuses.map(({ skillTid, name, isHostile, stacks, endsAtMs }) => {
        const leftMs = endsAtMs - game.model.clock();
        const time = leftMs < ENDLESS_MS ? shortTime(leftMs) : '';
        const title = `${name}${stacks > 1 ? ` ×${stacks}` : ''}${isHostile ? ' (hostile)' : ''}`;
        return (
          <button
            key={`${skillTid} ${name}`}
            type="button"
            class={isHostile ? 'hostile' : ''}
            title={title}
            aria-label={title}
            onClick={() => game.tell(time ? `${title}: ${time} left.` : title)}
          >
            <Picture of={drawSkill(skillTid || numberOf(name), { icon: game.skillInfo(skillTid).icon, isHostile })} />
            {stacks > 1 && <b>{stacks}</b>}
            <time>{time}</time>
          </button>
        );
      })}
    </div>
  );
}
