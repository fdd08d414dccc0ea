import type { PlayerOrder } from '../../../contracts/orders.ts';
import { findMute } from '../bans.ts';
import { ACCOUNT_HANDLERS } from './accounts.ts';
import { anyCharacter, type Call, type Handlers, onlineCharacter, orderFor, refuse, selfOf } from './call.ts';
import { CLIP_HANDLERS } from './clips.ts';
import { ECONOMY_HANDLERS } from './economy.ts';
import { GUILD_HANDLERS } from './guilds.ts';
import { MODERATION_HANDLERS } from './moderation.ts';
import { giveItem, RECORD_HANDLERS, rename } from './records.ts';
import { RELOAD_HANDLERS } from './reload.ts';
import { RESTORE_HANDLERS } from './restore.ts';
import { SCHEDULE_HANDLERS } from './schedules.ts';
import { SHARD_HANDLERS } from './shard.ts';
import { STAFF_HANDLERS } from './staff.ts';
import { undoTrade } from './undo-trade.ts';

/** The handler of each entry in `GM_COMMANDS`. */
export const HANDLERS: Handlers = {
  ...STAFF_HANDLERS,
  ...MODERATION_HANDLERS,
  ...ACCOUNT_HANDLERS,
  ...ECONOMY_HANDLERS,
  ...GUILD_HANDLERS,
  ...CLIP_HANDLERS,
  ...RELOAD_HANDLERS,
  ...RECORD_HANDLERS,
  ...RESTORE_HANDLERS,
  undo_trade: undoTrade,
  ...SHARD_HANDLERS,
  ...SCHEDULE_HANDLERS,

  move: (call, { place }) => actOn(call, undefined, { kind: 'moveTo', place }, `is at ${place.x}, ${place.z}`),
  goto(call, { name }) {
    const other = onlineCharacter(call, name);
    return actOn(call, undefined, { kind: 'moveToPlayer', otherId: other.id }, `is with ${other.name}`);
  },
  summon: (call, { name }) => actOn(call, name, { kind: 'moveToPlayer', otherId: selfOf(call).id }, 'is with you'),

  kill: (call, { name }) => actOn(call, name, { kind: 'kill' }, 'is dead'),
  invincible: (call, { on = 1 }) =>
    actOn(call, undefined, { kind: 'setInvincible', isOn: on === 1 }, on ? 'is invincible' : 'can be wounded'),
  speed: (call, { factor }) =>
    actOn(call, undefined, { kind: 'setSpeed', factor }, `moves at ${factor} times its speed`),
  learn: (call, { tid, level = 1, name }) =>
    actOn(call, name, { kind: 'learn', tid, level }, `knows skill ${tid} at level ${level}`),
  spawn: (call, { monster, count = 1 }) =>
    actOn(call, undefined, { kind: 'spawn', monster, count }, `placed ${count} of monster ${monster}`),
  despawn: (call) => actOn(call, undefined, { kind: 'despawn' }, 'sees no placed monsters now'),

  create: (call, { name, tid, count = 1 }) => giveItem(call, anyCharacter(call, name), { tid, count }),
  additem: (call, { tid, count = 1 }) => giveItem(call, selfOf(call), { tid, count }),
  rename_char: (call, { name, newName }) => rename(call, anyCharacter(call, name), newName),

  async announce(call, { text }) {
    if (findMute(call.store, call.account)) refuse('You are muted.');
    await call.order({ kind: 'announce', text });
    return 'Announced.';
  },
};

/** Sends an order for the named player, or for the caller. `result` follows the character's name in the reply. */
async function actOn(call: Call, name: string | undefined, order: PlayerOrder, result: string): Promise<string> {
  const target = onlineCharacter(call, name);
  await orderFor(call, target, order);
  return `${target.name} ${result}.`;
}
