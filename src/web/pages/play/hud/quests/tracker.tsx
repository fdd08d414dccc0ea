import type { JSX } from 'preact';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { nextStepsOf, trackedQuests } from '../../game/quests.ts';
import { Steps } from './steps.tsx';

export function Tracker({ game }: { game: Game }): JSX.Element | null {
  const quests = trackedQuests(game);
  if (quests.length === 0) return null;
  return (
    <section class="tracker" aria-label="Quest tracker">
      {quests.map((quest) => (
        <article key={quest.tid} aria-label={quest.name}>
          <Button label={quest.name} class="name" onClick={() => game.show({ kind: 'journal', tid: quest.tid })} />
          <Steps game={game} steps={nextStepsOf(quest)} />
        </article>
      ))}
    </section>
  );
}
