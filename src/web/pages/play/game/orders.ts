// The player's actions in the world: moving, attacking, talking and looting.
import type { Spot } from '../../../../base/shape.ts';
import { groundDistance, type SeenCharacter, type SeenItem } from '../../../../client/seen.ts';
import type { Vec3 } from '../../../../protocols/aupacket/codec/fields.ts';
import { ItemSharing } from '../../../../protocols/aupacket/codec/layouts/party.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import type { Game } from './game.ts';
import { listOf } from './item-facts.ts';

/** R-PICK-2, less a margin for the server being a step behind. */
const LOOT_REACH = 1_800;
export const ARMS_LENGTH = 320;
const DETOUR = 1_500;
/** More pick-ups at once could exceed the server's packet rate limit. */
const MAX_PICK_UPS_AT_ONCE = 12;

export const NO_PREY = 'No monster is in sight. Run out into the wilds to find one.';

export function runTo(game: Game, goal: Spot, shortBy = 0): void {
  if (game.model.self.dead || !game.isOnline) return;
  game.cancelOrders();
  game.runner.runTo(goal, shortBy);
}

/** Unlike a run, it does not go round anything. */
export function step(game: Game, dx: number, dz: number): void {
  if (game.model.self.dead || !game.isOnline) return;
  game.cancelOrders();
  game.runner.step(dx, dz);
}

export function approach(game: Game, to: Vec3, reach: number, onArrival: () => void): void {
  const from = game.position;
  game.cancelOrders();
  if (groundDistance(from, to) <= reach && game.surroundings.hasSight(from, to)) return onArrival();
  runTo(game, to, 0.8 * reach);
  game.pendingAction = { to, reach, onArrival };
}

function nearest(game: Game, candidates: readonly SeenCharacter[]): SeenCharacter | undefined {
  const measured = candidates.map((seen) => ({ seen, distance: game.distanceTo(seen) }));
  return measured.sort((a, b) => a.distance - b.distance).at(0)?.seen;
}

/** Talks to an NPC, or attacks a monster. */
export function engage(game: Game, seen: SeenCharacter): void {
  if (game.model.self.dead) return game.tell(`The dead cannot ${seen.kind === 'npc' ? 'talk to villagers' : 'fight'}.`);
  game.targetCid = seen.cid;
  if (seen.kind === 'npc') approach(game, game.model.positionOf(seen), ARMS_LENGTH, () => greet(game, seen));
  else {
    game.cancelOrders();
    game.hasFought = true;
    game.client.attack(seen.cid);
  }
  game.onChange();
}

/** Scripts and quests hear of every talk, and a dialog of theirs replaces the window that is opened here. */
function greet(game: Game, npc: SeenCharacter): void {
  const has = (npcFunction: number): boolean => npc.functions.has(npcFunction);
  // For an NPC with a dialog, the server's answer opens the greeting.
  if (!has(NpcFunction.dialog)) {
    if (has(NpcFunction.trainer)) game.client.skills.openTrainer(npc.cid);
    else if (has(NpcFunction.shop)) openShop(game, npc);
    else game.show({ kind: 'greeting', npc });
  }
  game.client.talkTo(npc.cid);
}

export function openShop(game: Game, npc: SeenCharacter): void {
  const before = game.panel;
  game.request(game.client.shop.list(npc.cid), () => {
    if (game.panel === before || game.panel?.kind !== 'dialog') game.show({ kind: 'shop', npc });
  });
}

/** Only the killer's side is rewarded, so prefer an unhurt monster a little further off to one already in a fight. */
function nearestUntouched(game: Game, prey: readonly SeenCharacter[]): SeenCharacter | undefined {
  const first = nearest(game, prey);
  if (!first || game.distanceTo(first) <= ARMS_LENGTH) return first;
  const isAsGood = (monster: SeenCharacter): boolean =>
    monster.hp === monster.maxHp &&
    monster.level <= first.level &&
    game.distanceTo(monster) <= game.distanceTo(first) + DETOUR;
  return nearest(game, prey.filter(isAsGood)) ?? first;
}

/** The selected monster comes first, so that the key resumes a fight after a dodge. */
export function choosePrey(game: Game): SeenCharacter | undefined {
  const prey = game.model.others('monster').filter((monster) => game.isPrey(monster));
  return prey.find(({ cid }) => cid === game.targetCid) ?? nearestUntouched(game, prey);
}

export function attackNearest(game: Game): void {
  const chosen = choosePrey(game);
  if (chosen) engage(game, chosen);
  else game.tell(NO_PREY);
}

export function talkToNearest(game: Game): void {
  const npc = nearest(game, game.model.others('npc'));
  if (npc) engage(game, npc);
  else game.tell('Nobody to talk to is in sight.');
}

/** Each call selects the next player further off, and after the last the nearest again. */
export function selectNextPlayer(game: Game): void {
  const players = game.model.others('player').sort((a, b) => game.distanceTo(a) - game.distanceTo(b));
  const next = players.at(players.findIndex(({ cid }) => cid === game.targetCid) + 1) ?? players.at(0);
  if (next) game.select(next.cid);
  else game.tell('No other player is in sight.');
}

export function isOwnOrFree({ model: { cid, party } }: Game, { ownerCid }: SeenItem): boolean {
  return !ownerCid || ownerCid === cid || (party.itemSharing === ItemSharing.free && party.members.includes(ownerCid));
}

function take(game: Game, groundItems: readonly SeenItem[]): void {
  game.request(Promise.all(groundItems.map(({ iid }) => game.client.pickUp(iid))), (areTaken) => {
    const taken = groundItems.filter((_, at) => areTaken[at]);
    const refused = groundItems.filter((_, at) => !areTaken[at]);
    const left = refused.filter(({ iid }) => game.model.items.has(iid));
    const sentences = taken.length > 0 ? [`Picked up ${listOf(game, taken)}.`] : [];
    if (left.some((groundItem) => !isOwnOrFree(game, groundItem)))
      sentences.push('That is reserved for another player.');
    else if (left.length > 0) sentences.push(`You cannot carry ${listOf(game, left)}.`);
    game.tell(sentences.join(' ') || 'That is no longer there.');
  });
}

export function fetchGroundItem(game: Game, groundItem: SeenItem): void {
  if (game.model.self.dead) game.tell('The dead cannot loot.');
  else if (groundItem.position) approach(game, groundItem.position, ARMS_LENGTH, () => take(game, [groundItem]));
}

export function lootNearby(game: Game): void {
  if (game.model.self.dead) return game.tell('The dead cannot loot.');
  const { position } = game;
  const distanceOf = (groundItem: SeenItem): number => groundDistance(position, groundItem.position ?? position);
  const groundItems = game.model.groundItems().filter((groundItem) => isOwnOrFree(game, groundItem));
  groundItems.sort((a, b) => distanceOf(a) - distanceOf(b));
  const inReach = groundItems
    .filter((groundItem) => distanceOf(groundItem) <= LOOT_REACH)
    .slice(0, MAX_PICK_UPS_AT_ONCE);
  if (groundItems.length === 0) game.tell('No loot of yours is in sight.');
  else if (inReach.length === 0) fetchGroundItem(game, groundItems[0]);
  else take(game, inReach);
}
