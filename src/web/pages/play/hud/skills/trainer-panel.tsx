import type { JSX } from 'preact';
import type { SeenCharacter } from '../../../../../client/seen.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { type Lesson, lessonsFor, train, whyNotTaught } from '../../game/training.ts';
import { Gold } from '../frames.tsx';
import { Panel } from '../panel.tsx';
import { SkillSummary } from './skill-summary.tsx';

const pointsText = (count: number): string => `${count} skill ${count === 1 ? 'point' : 'points'}`;

function LessonRow({ game, npc, lesson }: { game: Game; npc: SeenCharacter; lesson: Lesson }): JSX.Element {
  const { tid, knownLevel, next } = lesson;
  const { name } = game.skillInfo(tid);
  const obstacle = whyNotTaught(game, lesson);
  return (
    <li aria-label={name}>
      <SkillSummary game={game} tid={tid} level={next ? knownLevel + 1 : knownLevel}>
        {next && (
          <small>
            Level {next.requiredLevel} · {pointsText(next.points)} · <Gold amount={next.price} />
          </small>
        )}
        <small class={next && 'unfit'}>{obstacle}</small>
      </SkillSummary>
      {next && (
        <Button
          label={knownLevel ? 'Upgrade' : 'Learn'}
          subject={name}
          disabled={!!obstacle}
          onClick={() => train(game, npc, lesson)}
        />
      )}
    </li>
  );
}

export function TrainerPanel({ game, npc }: { game: Game; npc: SeenCharacter }): JSX.Element {
  const { self, skills } = game.model;
  const lessons = lessonsFor(game);
  const means = (
    <span>
      You have {pointsText(skills.points)} and <Gold amount={self.gold} />
    </span>
  );
  return (
    <Panel game={game} title={npc.name} class="trainer" footer={means}>
      <ul class="item-list">
        {lessons.map((lesson) => (
          <LessonRow key={lesson.tid} game={game} npc={npc} lesson={lesson} />
        ))}
        {lessons.length === 0 && <li>There is nothing to teach your class.</li>}
      </ul>
    </Panel>
  );
}
