import type { JSX } from 'preact';
import type { SeenCharacter } from '../../../../client/seen.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { Button } from '../../shared/buttons.tsx';
import { drawVillager } from '../art/people.ts';
import { Picture } from '../art/picture.tsx';
import type { Game } from '../game/game.ts';
import { openShop } from '../game/orders.ts';
import { Panel } from './panel.tsx';

/** The protocol carries no dialog text. */
function greetingOf({ functions }: SeenCharacter): string {
  if (functions.has(NpcFunction.shop))
    return 'Have a look at my wares. I also buy whatever you bring in from the wilds.';
  if (functions.has(NpcFunction.quests))
    return 'I have no task for you today. Hunt close to home until you are stronger.';
  return 'Keep a potion at hand, and travel safely.';
}

export function DialogPanel({ game, npc }: { game: Game; npc: SeenCharacter }): JSX.Element {
  return (
    <Panel game={game} title={npc.name}>
      <div class="greeting">
        <Picture of={drawVillager(npc)} />
        <p>
          Well met, {game.model.self.name}. {greetingOf(npc)}
        </p>
      </div>
      <div class="choices">
        {npc.functions.has(NpcFunction.shop) && (
          <Button label="Trade" class="primary" onClick={() => openShop(game, npc)} />
        )}
        {npc.functions.has(NpcFunction.trainer) && (
          <Button label="Learn skills" class="primary" onClick={() => game.client.skills.openTrainer(npc.cid)} />
        )}
        {npc.functions.has(NpcFunction.guild) && !game.model.guild.name && (
          <Button label="Found a guild" onClick={() => game.client.guild.openAt(npc.cid)} />
        )}
        <Button label="Farewell" onClick={() => game.show(undefined)} />
      </div>
    </Panel>
  );
}
