// The actions that pay a player, take from it or ask it something.
import { z } from 'zod';
import type { Choice } from '../../../components/conversation.ts';
import { tell } from '../../../systems/chat/speech.ts';
import { showDialog } from '../../../systems/dialogs/dialogs.ts';
import { Shortfall } from '../../../systems/items/exchange.ts';
import { acceptQuest } from '../../../systems/quests/quests.ts';
import { grantTitle } from '../../../systems/quests/titles.ts';
import { plainText } from '../../base/text.ts';
import { isNpc, NOBODY, nameOf } from '../../engine/entities.ts';
import type { DialogOptions } from '../api/act.ts';
import type { Creature, Player } from '../api/entities.ts';
import type { Goods } from '../api/goods.ts';
import { lineSchema, nameSchema, optionsSchema, runSchema, textSchema } from '../api/schema.ts';
import type { Asker, Plans, Services } from './asking.ts';
import { type Checks, checkBy, keyOf, reject } from './checks.ts';
import { askExchange, askSaved, checkGoods } from './goods.ts';
import { find, handleFor } from './handles.ts';
import { findTask } from './tasks.ts';

/** A script may try again in every tick. */
const NO_ROOM_QUIET_MS = 5_000;
const CHANGED = 'That has changed. Ask again.';
const GOODS = ['gold', 'exp', 'item', 'count', 'items'];

export const PLAYER_OPTIONS = {
  give: [1, GOODS],
  take: [1, GOODS],
  exchange: [1, ['take', 'give']],
  dialog: [1, ['text', 'choices', 'npc', 'title', 'name']],
  startQuest: [2, []],
  grantTitle: [2, []],
} as const;

const dialogSchema = z.object({
  text: textSchema,
  title: nameSchema.optional(),
  name: nameSchema.optional(),
  choices: z.array(z.unknown()).optional(),
});
const choicesSchema = z.object({
  choices: z.array(optionsSchema({ label: lineSchema, run: runSchema.optional() })).max(100),
});

export function playerPlans(script: Asker, services: Services): Plans<keyof typeof PLAYER_OPTIONS> {
  const { world, callbacks, components } = services;
  const warned = { players: new Set<number>(), until: 0 };

  function warnOfNoRoom(player: number, text: string): void {
    if (world.now >= warned.until) Object.assign(warned, { players: new Set(), until: world.now + NO_ROOM_QUIET_MS });
    if (!warned.players.has(player)) tell(world, player, text);
    warned.players.add(player);
  }

  function exchange(checks: Checks, handle: Creature, take: Goods, give: Goods): boolean {
    const player = checks.player(handle);
    const terms = [checkGoods(world, take), checkGoods(world, give)] as const;
    const shortfall = askExchange(script, world, handle, terms, { cause: 'script', other: script.name });
    if (shortfall && shortfall !== Shortfall.lacks)
      script.ask({ name: 'act.give', checks, work: () => warnOfNoRoom(player, shortfall) });
    return shortfall === undefined;
  }

  function choicesFor(player: number, { choices = [], name = script.name }: DialogOptions): Choice[] {
    const listed = choices.flatMap((choice) => (typeof choice === 'string' ? { label: choice } : choice || []));
    const [{ version }, touchAgain] = [script, components.changes.remember(player)];
    return checkBy(choicesSchema, { choices: listed }).choices.map(({ label, run }) => ({
      label: plainText(label),
      pick() {
        if (run && script.version !== version) return tell(world, player, CHANGED);
        world.bus.emit({ kind: 'chose', player, label, dialog: name });
        const handle = handleFor<Player>(world, player);
        if (run)
          callbacks.push(() =>
            script.answer(handle, (context) => (touchAgain() ? run(context) : context.refuse(CHANGED))),
          );
      },
    }));
  }

  return {
    give: (check, player, goods) => exchange(check, player, {}, goods),
    take: (check, player, goods) => exchange(check, player, goods, {}),
    exchange: (check, player, terms) => exchange(check, player, terms?.take, terms?.give),

    dialog(check, handle, options) {
      const player = check.player(handle);
      const npc = find(world, checkBy(dialogSchema, options).npc);
      if (options.npc !== undefined && !isNpc(world, npc)) reject('npc is no handle of an NPC');
      const dialog = {
        npcId: world.components.Identity.id[npc],
        title: plainText(options.title ?? (npc === NOBODY ? '' : nameOf(world, npc))),
        lines: options.text.split('\n').map(plainText).filter(Boolean),
        choices: choicesFor(player, options),
      };
      return () => showDialog(world, player, dialog);
    },

    startQuest(checks, handle, key) {
      const player = checks.player(handle);
      const quest = findTask(world.questBook.quests, key) ?? reject(`there is no quest ${keyOf(key)}`);
      const work = (): void => {
        const refusal = acceptQuest(world, player, quest);
        if (refusal) tell(world, player, refusal);
      };
      return askSaved(script, { name: 'act.startQuest', checks, work });
    },
    grantTitle(checks, handle, key) {
      const player = checks.player(handle);
      const title = findTask(world.questBook.titles, key) ?? reject(`there is no title ${keyOf(key)}`);
      return askSaved(script, { name: 'act.grantTitle', checks, work: () => grantTitle(world, player, title) });
    },
  };
}
