// What enters a zone, and so is also read back from recordings.
import { z } from 'zod';
import { FirstId } from '../characters.ts';
import { Dialect } from '../dialects.ts';
import { gold, level, profile, state, storedItem } from './characters.ts';
import { amount, type Infer, id, natural, point, text, variant } from './common.ts';
import { notification, socialState } from './social.ts';

/** Where a player's connection is, and what it negotiated. */
export const route = z.object({
  /** The connection's number. Each gateway has a range of its own. It is not reused until the zone has closed it. */
  seat: natural,
  dialect: z.enum(Dialect).transform(Number),
  takesAddOns: z.boolean(),
  /** The client draws dialogs, the journal and marks over NPCs. Any other gets dialogs as chat lines. */
  hasQuestUi: z.boolean().optional(),
  /** The client is told where doors are, which are open, and which instance it is in. */
  drawsDoors: z.boolean().optional(),
  /** The secret with which this client can come back after a dropped connection (R-RECONNECT). */
  reconnectKey: id.optional(),
  /** It has come back so, and still has the world loaded. */
  isResuming: z.boolean().optional(),
});
export type Route = Infer<typeof route>;

export const admission = z.object({
  profile: profile.extend({ id: id.max(FirstId.groundItem - 1), tid: id }),
  state,
  /** Higher than that of any earlier admission of this character. */
  epoch: amount,
  gmLevel: natural,
  /** The remaining mute time; 0 if not muted. */
  mutedMs: amount,
  /** Recordings fix the name. */
  ties: socialState.optional(),
  route,
});

/** Scripts' saved data that belongs to no player: each a key and its JSON. */
export const savedStates = z.array(z.tuple([text, text]).readonly());

/** Well above what a GM command allows. */
const count = id.max(100_000);
/** Without `y`, the height stays as it is. */
const place = point.partial({ y: true });
export type Place = Infer<typeof place>;

const playerOrder = z.discriminatedUnion('kind', [
  variant('tell', { lines: z.array(text) }),
  variant('moveTo', { place }),
  variant('moveToPlayer', { otherId: id }),
  variant('mute', { ms: amount, reason: text.optional() }),
  variant('kill', {}),
  variant('setInvincible', { isOn: z.boolean() }),
  variant('setSpeed', { factor: amount.min(1).max(100) }),
  variant('setLevel', { level }),
  variant('learn', { tid: id, level: id }),
  // `by` is the GM's account, for the ledger.
  variant('setGold', { gold, by: text.optional() }),
  variant('give', { gift: z.object({ tid: id, count }), by: text.optional() }),
  // Gold and items stay as they are from `lock` until `unlock`, which replaces them.
  variant('lock', { lock: text }),
  variant('unlock', { lock: text, gold, items: z.array(storedItem) }),
  // Around the player. `monster` is a TID, or a name from `defineMonster`.
  variant('spawn', { monster: z.union([id, text]), count }),
  // Removes the summoned monsters that the player can see.
  variant('despawn', {}),
]);
export type PlayerOrder = Infer<typeof playerOrder>;

const worldOrder = z.discriminatedUnion('kind', [
  variant('announce', { text }),
  variant('saveEveryone', {}),
  // Closes the connections of those who wait to enter, but for GMs. The queue is the zone's, so no world sees this order.
  variant('emptyQueue', { reason: text }),
  variant('setTime', { unixMsAtZero: z.number() }),
  // For scripts. The caller is a character, and is absent for the console.
  variant('command', { line: text, gmLevel: natural, callerId: id.optional() }),
  variant('setRate', { rate: z.enum(['exp', 'gold', 'drop', 'respawnTime']), value: amount.max(100) }),
  // What another zone's systems have saved, in case a script's edit moves their home here.
  variant('setSavedStates', { states: savedStates }),
  // Notifications, delivered only to those of the players who are in game. Recordings fix the name.
  variant('news', { playerIds: z.array(id), news: notification }),
]);
/** The sender has already validated an order's numbers. */
export type Order = Infer<typeof worldOrder> | (PlayerOrder & { readonly playerId: number });
export const order = z.discriminatedUnion('kind', [
  worldOrder,
  ...playerOrder.options.map((one: z.ZodObject) => one.extend({ playerId: id })),
]);

/** Lines and columns count from 1, and are 0 when unknown. */
const scriptProblem = z.object({ file: text, line: natural, column: natural, message: text });
export type ScriptProblem = Infer<typeof scriptProblem>;

function isSourceMap(json: string): boolean {
  try {
    return z.object({ sources: z.array(text), mappings: text }).safeParse(JSON.parse(json)).success;
  } catch {
    return false;
  }
}

const compiledScript = variant('compiled', {
  path: text,
  /** The index of the script's behaviour folder. Definitions in a later folder override those in an earlier one. */
  layer: natural,
  /** CommonJS, with all that the file imports but `aushard` and Node's modules. */
  code: text,
  /** The source map, as JSON. Its sources are absolute paths. */
  map: text.refine(isSourceMap),
});
export type CompiledScript = Infer<typeof compiledScript>;

export const scriptChange = z.discriminatedUnion('kind', [
  compiledScript,
  variant('broken', { path: text, problem: scriptProblem }),
  variant('removed', { path: text }),
]);
export type ScriptChange = Infer<typeof scriptChange>;
