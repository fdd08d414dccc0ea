import { NOBODY } from '../../src/engine/entities.ts';
import type { Feature } from '../../src/engine/feature.ts';
import type { World } from '../../src/engine/world.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { findNpcOffering, talkTo } from '../items/npcs.ts';
import { takeSocialTurn } from '../social/social-state.ts';
import { endEscort } from './escorts.ts';
import { credit } from './goals.ts';
import { quests } from './progress.ts';
import { requestQuest } from './quests.ts';
import { requestTitle } from './titles.ts';

function refreshJournal(world: World, { player }: { readonly player: number }): void {
  if (!world.questBook.isEmpty) world.components.Journal.stale.add(player);
}

function collects({ components, questBook }: World, player: number, tid: number): boolean {
  const tasks = [
    ...components.Journal.quests[player].map((running) => questBook.quests.get(running.tid)),
    ...components.Journal.titleGoals[player].map((running) => questBook.titles.get(running.tid)),
  ];
  return tasks.some((task) => task?.goals.some((goal) => goal.kind === 'collect' && goal.tid === tid));
}

/** Quests and titles. */
export const questsFeature = {
  systems: { upkeep: [quests] },
  requests: {
    openQuests(world, player, { npcId }) {
      const npc = findNpcOffering(world, player, npcId, NpcFunction.quests);
      if (npc === NOBODY) return;
      world.events.toSelf(player, { kind: 'questsOpened', npcId });
      talkTo(world, player, npc);
    },
    quest: (world, player, request) => takeSocialTurn(world, player) && requestQuest(world, player, request),
    title: (world, player, request) => takeSocialTurn(world, player) && requestTitle(world, player, request),
  },
  on: {
    entered: refreshJournal,
    levelled: refreshJournal,
    // Taking an item off, or back from a trade, changes what is in the bag with no ledger entry.
    talked: refreshJournal,
    used: (world, { player, tid }) => credit(world, player, 1, (goal) => goal.kind === 'use' && goal.tid === tid),
    inventoryChanged(world, event) {
      const { player, entry } = event;
      if (world.questBook.isEmpty) return;
      if (entry.cause === 'looted')
        credit(world, player, entry.change, (goal) => goal.kind === 'loot' && goal.tid === entry.tid);
      if (collects(world, player, entry.tid)) refreshJournal(world, event);
    },
    leaving(world, { player }) {
      for (const tid of world.components.Journal.escorts[player]?.keys() ?? []) endEscort(world, player, tid);
    },
  },
} satisfies Feature;
