// What a client knows of one character or item.
import { FirstId } from '../contracts/characters.ts';
import type { Danger } from '../protocols/aupacket/codec/danger.ts';
import type { Vec3 } from '../protocols/aupacket/codec/fields.ts';
import { ActionStatus } from '../protocols/aupacket/codec/layouts/character.ts';
import type { FieldsOf } from '../protocols/aupacket/codec/packets.ts';

export interface SeenCharacter {
  readonly cid: number;
  readonly tid: number;
  readonly name: string;
  readonly kind: 'player' | 'npc' | 'monster' | 'model';
  /** An NPC's dialog, shop or quest group, by function. */
  readonly functions: Map<number, number>;
  /** Whom it teaches, if it is a trainer. 0 stands for any. */
  teaches?: { readonly race?: number; readonly class?: number };
  dead: boolean;
  /** True while trading with another player, or waiting to. */
  isTrading: boolean;
  /** Empty outside a guild. */
  guildName: string;
  /** The title that a player wears, or 0. */
  titleTid: number;
  race: number;
  gender: number;
  class: number;
  level: number;
  exp: number;
  gold: number;
  hp: number;
  maxHp: number;
  mp: number;
  maxMp: number;
  defence: number;
  /** Known of players only. */
  minDamage: number;
  maxDamage: number;
  /** Units a second. */
  walkSpeed: number;
  runSpeed: number;
  /** The latest move. For a standing character, `from` equals `to`. */
  lastMove: { readonly from: Vec3; readonly to: Vec3; readonly running: boolean; readonly startedAtMs: number };
}

export type Slot = NonNullable<FieldsOf<'item'>['slot']>;

export interface SeenItem {
  readonly iid: number;
  readonly tid: number;
  readonly ownerCid: number;
  /** One of `ItemStatus`. */
  readonly status: number;
  readonly count: number;
  readonly slot?: Slot;
  readonly position?: Vec3;
  /** The unit price. Only shop entries have one. */
  readonly price?: number;
}

/** An area that a monster has marked, and will strike when its wind-up is over. */
export interface SeenDanger extends Danger {
  readonly casterCid: number;
  /** On the model's clock. */
  readonly strikesAtMs: number;
  readonly endsAtMs: number;
}

export interface HeardLine {
  /** One of `ChatChannel`. */
  readonly channel: number;
  readonly text: string;
  readonly colour?: string;
  readonly from?: string;
  readonly to?: string;
}

function kindOf(cid: number): SeenCharacter['kind'] {
  if (cid >= FirstId.model) return 'model';
  if (cid >= FirstId.monster) return 'monster';
  return cid >= FirstId.npc ? 'npc' : 'player';
}

export function standing(at: Vec3): SeenCharacter['lastMove'] {
  return { from: at, to: at, running: false, startedAtMs: 0 };
}

export function seenFromWhole(fields: FieldsOf<'character'>): SeenCharacter {
  const { cid = 0, tid = 0, name = '' } = fields;
  const seen = {
    cid,
    tid,
    name,
    kind: kindOf(cid),
    functions: new Map(),
    dead: false,
    isTrading: false,
    guildName: '',
    titleTid: 0,
    race: 0,
    gender: 0,
    class: 0,
    level: 0,
    exp: 0,
    gold: 0,
    hp: 0,
    maxHp: 0,
    mp: 0,
    maxMp: 0,
    defence: 0,
    minDamage: 0,
    maxDamage: 0,
    walkSpeed: 0,
    runSpeed: 0,
    lastMove: standing({ x: 0, y: 0, z: 0 }),
  };
  applyChanges(seen, fields);
  return seen;
}

/** An absent field means unchanged. */
export function applyChanges(seen: SeenCharacter, { actionStatus, factors, money, move }: FieldsOf<'character'>): void {
  if (actionStatus !== undefined) {
    seen.dead = actionStatus === ActionStatus.dead;
    seen.isTrading = actionStatus === ActionStatus.trading;
  }
  if (money !== undefined) seen.gold = Number(money);
  if (move?.position) seen.lastMove = standing(move.position);

  const { status, type, points, maxPoints, damage, defense } = factors?.result ?? {};
  seen.race = type?.race ?? seen.race;
  seen.gender = type?.gender ?? seen.gender;
  seen.class = type?.class ?? seen.class;
  seen.level = status?.level ?? seen.level;
  seen.hp = points?.hp ?? seen.hp;
  seen.mp = points?.mp ?? seen.mp;
  seen.maxHp = maxPoints?.hp ?? seen.maxHp;
  seen.maxMp = maxPoints?.mp ?? seen.maxMp;
  seen.defence = defense?.points?.physical ?? seen.defence;
  seen.minDamage = damage?.min?.physical ?? seen.minDamage;
  seen.maxDamage = damage?.max?.physical ?? seen.maxDamage;
  if (status?.walkSpeed !== undefined) seen.walkSpeed = status.walkSpeed / 10;
  if (status?.runSpeed !== undefined) seen.runSpeed = status.runSpeed / 10;
  if (points?.expLow !== undefined) seen.exp = (points.expLow >>> 0) + (points.expHigh ?? 0) * 2 ** 32;
}

export function groundDistance(a: Vec3, b: Vec3): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** Predicts the position at `nowMs` from the speed, since the server sends nothing on arrival. */
export function positionAt({ lastMove, runSpeed, walkSpeed }: SeenCharacter, nowMs: number): Vec3 {
  const { from, to } = lastMove;
  const covered = ((lastMove.running ? runSpeed : walkSpeed) * (nowMs - lastMove.startedAtMs)) / 1_000;
  const length = groundDistance(from, to);
  if (covered >= length) return to;
  const along = (start: number, end: number): number => start + ((end - start) * covered) / length;
  return { x: along(from.x, to.x), y: along(from.y, to.y), z: along(from.z, to.z) };
}
