import type { JSX } from 'preact';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { openQuestions } from '../../game/invitations.ts';

/** Further invitations wait, so that a crowd of them cannot cover the world. */
const MAX_SHOWN = 2;

/** Pending invitations. They take no focus, since one may arrive during a fight. */
export function Questions({ game }: { game: Game }): JSX.Element {
  const { trade, characters } = game.model;
  const answer = (send: () => void) => (): void => {
    send();
    game.onChange();
  };
  return (
    <>
      {trade.stage === 'asking' && (
        <div class="question">
          <span>Waiting for {characters.get(trade.partnerCid)?.name} to trade.</span>
          <Button label="Cancel" onClick={() => game.client.trade.cancel()} />
        </div>
      )}
      {openQuestions(game)
        .slice(0, MAX_SHOWN)
        .map(({ text, accept, decline }) => (
          <div key={text} class="question" role="alertdialog" aria-label={text}>
            <span>{text}</span>
            <Button label="Accept" class="primary" onClick={answer(accept)} />
            <Button label="Decline" onClick={answer(decline)} />
          </div>
        ))}
    </>
  );
}
