// What the rules about parties, guilds, contacts and trades share.

import type { Block, Contact, GroupKind, Refusal, SocialReport } from '../../src/contracts/social.ts';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import type { World } from '../../src/engine/world.ts';
import { takesAddOns, tell } from '../chat/speech.ts';
import { noteViolation } from '../session/violations.ts';

/** Enough to invite a whole guild at once. */
const PACE = { burst: 200, everyMs: 100 };

export function setBlocks(world: World, player: number, { id, blocks }: Pick<Contact, 'id' | 'blocks'>): void {
  const column = world.components.Social.blocks;
  if (blocks.length > 0) (column[player] ??= new Map()).set(id, blocks);
  else column[player]?.delete(id);
}

/** R-FRIEND-3 */
export function isBlocking(world: World, player: number, other: number, block: Block): boolean {
  const { Identity, Social } = world.components;
  return Social.blocks[player]?.get(Identity.id[other])?.includes(block) ?? false;
}

export function isInGroup(world: World, player: number, kind: GroupKind): boolean {
  const { badge, party } = world.components.Social;
  return (kind === 'party' ? party : badge)[player] !== undefined;
}

/** The kinds of message and invitation that the realm must not deliver to this player. */
export function refusalsOf(world: World, player: number): Refusal[] {
  const { Chatter, Social } = world.components;
  const refusals: Refusal[] = [...Social.refuses[player]];
  if (Chatter.blocksWhispers[player]) refusals.push('whispers');
  if (!takesAddOns(world, player)) refusals.push('addOns');
  return refusals;
}

export function tellRealm(world: World, player: number, report: SocialReport): void {
  world.reports.push({ kind: 'social', playerId: world.components.Identity.id[player], report });
}

/** R-GROUP-3. Returns false, and tells the player, if it is asking too fast. */
export function takeSocialTurn(world: World, player: number): boolean {
  if (takeToken(world.components.Social.requestsFullAt, player, world.now, PACE)) return true;
  noteViolation(world, player, 'refused');
  tell(world, player, 'You are asking too fast. Try again in a moment.');
  return false;
}
