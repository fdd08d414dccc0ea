import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../../shared/buttons.tsx';
import { Picture } from '../../art/picture.tsx';
import { drawSkill } from '../../art/skills.ts';
import type { Game } from '../../game/game.ts';
import { putOnBar, SLOT_KEYS, skillsOnBar, slotOf, takeOffBar } from '../../game/shortcuts.ts';
import { hasLearnedSkills } from '../../game/skill-facts.ts';
import { Panel } from '../panel.tsx';
import { SkillSummary } from './skill-summary.tsx';

function SlotChoice({ game, skillId }: { game: Game; skillId: number | undefined }): JSX.Element {
  const chosenSlot = skillId === undefined ? -1 : slotOf(game, skillId);
  return (
    <>
      <div class="bar-slots">
        {skillsOnBar(game).map((skill, index) => (
          <button
            key={index}
            type="button"
            aria-label={`Slot ${SLOT_KEYS[index]}`}
            aria-pressed={index === chosenSlot}
            disabled={skillId === undefined}
            onClick={() => skillId && putOnBar(game, skillId, index)}
          >
            {skill && <Picture of={drawSkill(skill.tid, game.skillInfo(skill.tid))} />}
            <kbd>{SLOT_KEYS[index]}</kbd>
          </button>
        ))}
      </div>
      <div class="bar-help">
        <small>Choose a skill, then its slot.</small>
        <Button
          label="Take off the bar"
          disabled={chosenSlot < 0}
          onClick={() => skillId && takeOffBar(game, skillId)}
        />
      </div>
    </>
  );
}

/** Lists the player's skills, and arranges the skill bar. */
export function SkillsPanel({ game }: { game: Game }): JSX.Element {
  const [chosenId, setChosenId] = useState<number>();
  const skills = [...game.model.skills.known.values()];
  return (
    <Panel game={game} title="Skills" footer={<SlotChoice game={game} skillId={chosenId} />}>
      {skills.map(({ skillId, tid, level }) => {
        const summary = <SkillSummary key={skillId} game={game} tid={tid} level={level} />;
        if (game.skillInfo(tid).isPassive) return summary;
        return (
          <button
            key={skillId}
            type="button"
            class="known-skill"
            aria-pressed={skillId === chosenId}
            onClick={() => setChosenId(skillId)}
          >
            {summary}
          </button>
        );
      })}
      {!hasLearnedSkills(game) && <p>To learn more, look for the villager marked by a book.</p>}
    </Panel>
  );
}
