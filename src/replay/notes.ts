// Schemas for a recording's JSON entries. A block's checksum shows that the bytes are intact, not that they are valid.
import { z } from 'zod';
import { MalformedError } from '../base/errors.ts';
import { FirstId, GOLD_CAP, MAX_LEVEL } from '../contracts/characters.ts';
import { Dialect } from '../contracts/dialects.ts';
import type { Order, Rates } from '../contracts/orders.ts';
import type { ScriptChange } from '../contracts/scripts.ts';
import type { Note } from './format.ts';
import { notification, socialState } from './notifications.ts';
import { amount, id, natural, oneOf, point } from './shapes.ts';

/** Well above what a GM command allows. */
const MAX_AT_ONCE = 100_000;

const count = z.int().min(1).max(MAX_AT_ONCE);
const level = z.int().min(1).max(MAX_LEVEL);
const gold = natural.max(GOLD_CAP);
const texts = z.array(z.string());
const ofPlayer = z.object({ playerId: id });

const RATES: { readonly [Rate in keyof Rates]: Rate } = {
  exp: 'exp',
  gold: 'gold',
  drop: 'drop',
  respawnTime: 'respawnTime',
};

const order = oneOf<Order>({
  announce: z.object({ text: z.string() }),
  saveEveryone: z.object({}),
  setRate: z.object({ rate: z.enum(RATES), value: amount.max(100) }),
  news: z.object({ playerIds: z.array(id), news: notification }),
  tell: ofPlayer.extend({ lines: texts }),
  moveTo: ofPlayer.extend({ place: point.partial({ y: true }) }),
  moveToPlayer: ofPlayer.extend({ otherId: id }),
  mute: ofPlayer.extend({ ms: amount, reason: z.string().optional() }),
  kill: ofPlayer,
  setInvincible: ofPlayer.extend({ isOn: z.boolean() }),
  setSpeed: ofPlayer.extend({ factor: amount.min(1).max(100) }),
  setLevel: ofPlayer.extend({ level }),
  setGold: ofPlayer.extend({ gold, by: z.string().optional() }),
  give: ofPlayer.extend({ gift: z.object({ tid: id, count }), by: z.string().optional() }),
  spawn: ofPlayer.extend({ monster: z.union([id, z.string()]), count }),
  despawn: ofPlayer,
});

const item = z.object({ id: z.string(), tid: id, count: id, worn: z.boolean(), slot: natural });

const route = z.object({ seat: natural, dialect: z.enum(Dialect), takesAddOns: z.boolean() });

const admission = z.object({
  profile: z.object({
    id: id.max(FirstId.groundItem - 1),
    name: z.string(),
    account: z.string(),
    slot: natural,
    tid: id,
    face: natural,
    hair: natural,
    opaqueLooks: z.record(z.string(), z.base64()).optional(),
  }),
  state: z.object({
    level,
    exp: amount,
    hp: amount,
    mp: amount,
    sp: amount,
    gold,
    position: point,
    items: z.array(item),
    cooldowns: z.record(z.string(), amount).optional(),
  }),
  epoch: amount,
  gmLevel: natural,
  mutedMs: amount,
  ties: socialState.optional(),
  // A cluster's zones are not recorded.
  handoff: z.never().optional(),
  isResumed: z.never().optional(),
  route,
});

function isSourceMap(json: string): boolean {
  try {
    return z.object({ sources: texts, mappings: z.string() }).safeParse(JSON.parse(json)).success;
  } catch {
    return false;
  }
}

const ofFile = z.object({ path: z.string() });

const scriptChange = oneOf<ScriptChange>({
  compiled: ofFile.extend({ layer: natural, code: z.string(), map: z.string().refine(isSourceMap) }),
  broken: ofFile.extend({
    problem: z.object({ file: z.string(), line: natural, column: natural, message: z.string() }),
  }),
  removed: ofFile,
});

const note = oneOf<Note>({
  opening: z.object({
    at: z.string(),
    epoch: amount,
    simulation: natural.optional(),
    settings: z.record(z.string(), z.unknown()),
    contentFolders: texts,
    tables: z.record(z.string(), z.string()),
  }),
  admit: z.object({ admission }),
  leave: ofPlayer,
  linkdead: ofPlayer,
  takeOver: ofPlayer.extend({ route }),
  teleport: ofPlayer.extend({ to: point }),
  order: z.object({ serial: amount, order }),
  scripts: z.object({ changes: z.array(scriptChange) }),
  scriptTimedOut: z.object({ name: z.string(), actionsDone: amount.optional() }),
  end: z.object({ stateHash: z.string() }),
});

/** Throws a `MalformedError`. Fields that this version does not know are kept. */
export function parseNote(json: string): Note {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new MalformedError('a note is not JSON');
  }
  const [issue] = note.safeParse(value).error?.issues ?? [];
  if (issue) throw new MalformedError(`a note has a bad ${issue.path.join('.') || 'form'}`);
  return value as Note;
}
