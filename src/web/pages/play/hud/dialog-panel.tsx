import type { ComponentChildren, JSX } from 'preact';
import type { SeenCharacter } from '../../../../client/seen.ts';
import type { DialogView } from '../../../../contracts/journal.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { Button } from '../../shared/buttons.tsx';
import { drawVillager } from '../art/people.ts';
import { Picture } from '../art/picture.tsx';
import type { Game } from '../game/game.ts';
import { openShop } from '../game/orders.ts';
import { Panel } from './panel.tsx';

/** By choice. The server pages a longer list. */
export const CHOICE_KEYS = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'];

/** For an NPC to whom no script or quest gives words. */
function greetingOf({ functions }: SeenCharacter): string {
  if (functions.has(NpcFunction.shop))
    return 'Have a look at my wares. I also buy whatever you bring in from the wilds.';
  if (functions.has(NpcFunction.quests))
    return 'I have no task for you today. Hunt close to home until you are stronger.';
  return 'Keep a potion at hand, and travel safely.';
}

function servicesOf(game: Game, npc: SeenCharacter): JSX.Element[] {
  const { client, model } = game;
  return [
    npc.functions.has(NpcFunction.shop) && <Button label="Trade" class="primary" onClick={() => openShop(game, npc)} />,
    npc.functions.has(NpcFunction.trainer) && (
      <Button label="Learn skills" class="primary" onClick={() => client.skills.openTrainer(npc.cid)} />
    ),
    npc.functions.has(NpcFunction.guild) && !model.guild.name && (
      <Button label="Found a guild" onClick={() => client.guild.openAt(npc.cid)} />
    ),
  ].filter((button) => button !== false);
}

function Speech({ npc, children }: { npc?: SeenCharacter; children: ComponentChildren }): JSX.Element {
  return (
    <div class="greeting">
      {npc && <Picture of={drawVillager(npc)} />}
      <div>{children}</div>
    </div>
  );
}

export function GreetingPanel({ game, npc }: { game: Game; npc: SeenCharacter }): JSX.Element {
  return (
    <Panel game={game} title={npc.name}>
      <Speech npc={npc}>
        <p>
          Well met, {game.model.self.name}. {greetingOf(npc)}
        </p>
      </Speech>
      <div class="choices">
        {servicesOf(game, npc)}
        <Button label="Farewell" onClick={() => game.show(undefined)} />
      </div>
    </Panel>
  );
}

/** A dialog of a script or a quest. The NPC's shop and other services stay within reach, below it. */
export function DialogPanel({ game, dialog }: { game: Game; dialog: DialogView }): JSX.Element {
  const npc = game.model.characters.get(dialog.npcId);
  const services = npc ? servicesOf(game, npc) : [];
  const footer = dialog.choices.length + services.length > 0 && (
    <>
      <div class="options">
        {dialog.choices.map((label, index) => (
          <button
            type="button"
            aria-label={label}
            aria-keyshortcuts={CHOICE_KEYS[index]}
            onClick={() => game.client.journal.choose(dialog, index)}
          >
            <kbd>{CHOICE_KEYS[index]}</kbd>
            {label}
          </button>
        ))}
      </div>
      <div class="choices">{services}</div>
    </>
  );
  return (
    <Panel game={game} title={dialog.title || (npc?.name ?? 'Message')} class="dialog" footer={footer}>
      <Speech npc={npc}>
        {dialog.lines.map((line, index) => (dialog.hasHeading && index === 0 ? <h3>{line}</h3> : <p>{line}</p>))}
      </Speech>
    </Panel>
  );
}
