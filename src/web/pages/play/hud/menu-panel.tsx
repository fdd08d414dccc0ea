import type { JSX } from 'preact';
import { Button } from '../../shared/buttons.tsx';
import { AccountLinks } from '../account-links.tsx';
import type { Game } from '../game/game.ts';
import { Panel } from './panel.tsx';

export function MenuPanel({ game, onLeave }: { game: Game; onLeave: (returnKey: number) => void }): JSX.Element {
  const leave = (): void =>
    game.request(game.client.returnToLobby(), (returnKey) => {
      if (returnKey === undefined) return game.tell('You cannot leave in the middle of a fight.');
      game.connection.close();
      onLeave(returnKey);
    });
  const choices = (
    <div class="choices">
      <Button label="Change character" onClick={leave} />
      <AccountLinks gmLevel={game.model.gmLevel} />
    </div>
  );
  return (
    <Panel game={game} title="Menu" footer={choices}>
      <ul class="help">
        <li>Click or hold on the ground to run. The minimap takes clicks too.</li>
        <li>Click a monster to fight, loot to take it, a villager to talk, and a portal to travel.</li>
        <li>A villager under a gold ! has a quest, and one under a gold ? takes a finished one.</li>
        <li>Click a player to trade, or to invite them.</li>
        <li>On a keyboard, the arrows run, N selects the next player, and Enter chats.</li>
        <li>A villager with a book teaches skills. Cast them from the bar, or with the number keys.</li>
        <li>Step out of a red area before it fills.</li>
        <li>In chat, /s shouts, /w name whispers, and /p and /g reach your party and guild.</li>
      </ul>
    </Panel>
  );
}
