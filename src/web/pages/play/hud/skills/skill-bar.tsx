import type { JSX } from 'preact';
import type { SeenSkill } from '../../../../../client/skills-model.ts';
import { Picture } from '../../art/picture.tsx';
import { BOOK, drawSkill } from '../../art/skills.ts';
import { cast } from '../../game/casting.ts';
import type { Game } from '../../game/game.ts';
import { SLOT_KEYS, skillsOnBar } from '../../game/shortcuts.ts';
import { costsOf, hasLearnedSkills, levelInfoOf, shortTime } from '../../game/skill-facts.ts';
import { useRedraw } from './redraw.ts';

const REDRAW_MS = 100;

function SkillButton({ game, skill, hotkey }: { game: Game; skill: SeenSkill; hotkey: string }): JSX.Element {
  const { self, skills } = game.model;
  const [info, level] = [game.skillInfo(skill.tid), levelInfoOf(game, skill)];
  const leftMs = (skills.readyAtMs.get(skill.tid) ?? 0) - game.model.clock();
  useRedraw(leftMs > 0, REDRAW_MS);
  return (
    <button
      type="button"
      class={self.mp < (level?.mp ?? 0) ? 'lacks-mana' : ''}
      title={level ? `${info.name}\n${level.text}\n${costsOf(level)}` : info.name}
      aria-label={info.name}
      aria-keyshortcuts={hotkey}
      onClick={() => cast(game, skill)}
    >
      <Picture of={drawSkill(skill.tid, info)} />
      {leftMs > 0 && (
        <span role="timer" style={{ '--left': leftMs / (skills.cooldownMs.get(skill.tid) ?? leftMs) }}>
          {shortTime(leftMs)}
        </span>
      )}
      <kbd>{hotkey}</kbd>
    </button>
  );
}

/** It appears with the player's first skill. */
export function SkillBar({ game }: { game: Game }): JSX.Element | null {
  if (!hasLearnedSkills(game)) return null;
  return (
    // A click leaves the focus where it was, so that a cast does not interrupt a chat line.
    <nav class="skill-bar" aria-label="Skill bar" onMouseDown={(event) => event.preventDefault()}>
      {skillsOnBar(game).map((skill, index) =>
        skill ? (
          <SkillButton key={index} game={game} skill={skill} hotkey={SLOT_KEYS[index]} />
        ) : (
          <i key={index} aria-hidden="true">
            <kbd>{SLOT_KEYS[index]}</kbd>
          </i>
        ),
      )}
      <button
        type="button"
        class="book"
        title="Skills"
        aria-label="Skills"
        aria-keyshortcuts="K"
        onClick={() => game.toggle('skills')}
      >
        <Picture of={BOOK} />
        <kbd>K</kbd>
      </button>
    </nav>
  );
}
