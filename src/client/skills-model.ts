import { ActionStatus } from '../protocols/aupacket/codec/layouts/character.ts';
import { SkillAction, SkillOp, STATE_BITS } from '../protocols/aupacket/codec/layouts/skill.ts';
import type { FieldsOf } from '../protocols/aupacket/codec/packets.ts';

export interface SeenSkill {
  readonly skillId: number;
  readonly tid: number;
  readonly level: number;
}

/** Times are on the model's clock. */
export interface SeenStatus {
  /** 0 for one that a script defined, unless it looks like a skill. */
  readonly skillTid: number;
  /** These two are known only of one that a script defined. */
  readonly name?: string;
  readonly isHostile?: boolean;
  readonly stacks: number;
  readonly endsAtMs: number;
}

export interface SeenCast {
  readonly tid: number;
  readonly targetCid: number;
  readonly startedAtMs: number;
  readonly landsAtMs: number;
}

export type Shortcut = NonNullable<FieldsOf<'uiStatus'>['slot']>;

interface Condition {
  /** Bits of `STATE_BITS`. */
  states: bigint;
  statuses: SeenStatus[];
  cast?: SeenCast;
}

const bitsOf = (...states: number[]): bigint => states.reduce((bits, state) => bits | (STATE_BITS[state] ?? 0n), 0n);
/** Stunned, frozen, silenced or asleep. */
const STOPS_CASTS = bitsOf(1, 2, 14, 16);
/** Stunned, frozen, asleep or rooted. */
const STOPS_MOVES = bitsOf(1, 2, 16, 20);

/** The player's skills and shortcut bar, and the casts and statuses of all whom it sees. */
export class SkillsModel {
  /** By id, with Normal Attack. */
  readonly known = new Map<number, SeenSkill>();
  /** By TID: when it can be cast again, on the model's clock. */
  readonly readyAtMs = new Map<number, number>();
  /** By TID: the whole length of its latest cooldown. */
  readonly cooldownMs = new Map<number, number>();
  points = 0;
  /** An empty slot has no fields. */
  shortcuts: Shortcut[] = [];

  private readonly conditions = new Map<number, Condition>();
  private readonly clock: () => number;

  constructor(clock: () => number) {
    this.clock = clock;
  }

  find(tid: number): SeenSkill | undefined {
    return [...this.known.values()].find((skill) => skill.tid === tid);
  }

  statusesOf(cid: number): readonly SeenStatus[] {
    return this.conditions.get(cid)?.statuses ?? [];
  }

  statesOf(cid: number): bigint {
    return this.conditions.get(cid)?.states ?? 0n;
  }

  castOf(cid: number): SeenCast | undefined {
    const cast = this.conditions.get(cid)?.cast;
    return cast && cast.landsAtMs > this.clock() ? cast : undefined;
  }

  /** Every cast that is under way, with its caster's CID. */
  *casts(): Generator<[number, SeenCast]> {
    const nowMs = this.clock();
    for (const [cid, { cast }] of this.conditions) if (cast && cast.landsAtMs > nowMs) yield [cid, cast];
  }

  /** The server would ignore its moves. */
  isHeld(cid: number): boolean {
    return (this.statesOf(cid) & STOPS_MOVES) !== 0n || this.castOf(cid) !== undefined;
  }

  forget(cid: number): void {
    this.conditions.delete(cid);
  }

  /** Onlookers are not told that a cast is lost, but they are told of what ends it. */
  noteCharacter({
    cid = 0,
    specialStatus,
    actionStatus,
  }: Partial<Pick<FieldsOf<'character'>, 'cid' | 'specialStatus' | 'actionStatus'>>): void {
    if (!specialStatus && !this.conditions.has(cid)) return;
    const condition = this.conditionOf(cid);
    condition.states = specialStatus ?? condition.states;
    if (condition.states & STOPS_CASTS || actionStatus === ActionStatus.dead) condition.cast = undefined;
  }

  apply(fields: FieldsOf<'skill'>, ownCid: number): void {
    const { op, skillId = 0, owner, factors } = fields;
    const tid = fields.tid ?? this.known.get(skillId)?.tid ?? 0;
    const cooldownMs = op === SkillOp.add && fields.action?.cooldownMs;
    if (cooldownMs) this.readyAtMs.set(tid, this.clock() + cooldownMs);
    if (op === SkillOp.add || op === SkillOp.update)
      this.known.set(skillId, { skillId, tid, level: factors?.dirt?.skillLevel ?? 1 });
    else if (op === SkillOp.cast) this.applyCast(fields, owner?.id === ownCid);
    else if (op === SkillOp.effectAdded || op === SkillOp.effectRemoved) this.applyEffect(fields);
  }

  private applyCast({ tid = 0, owner, action = {} }: FieldsOf<'skill'>, isOwn: boolean): void {
    const { kind, target, castMs = 0, cooldownMs = 0 } = action;
    const [condition, nowMs] = [this.conditionOf(owner?.id ?? 0), this.clock()];
    if (kind === SkillAction.failed && condition.cast?.tid === tid) condition.cast = undefined;
    if (kind !== SkillAction.cast) return;
    condition.cast = { tid, targetCid: target?.id ?? 0, startedAtMs: nowMs, landsAtMs: nowMs + castMs };
    if (!isOwn) return;
    this.readyAtMs.set(tid, nowMs + cooldownMs);
    this.cooldownMs.set(tid, cooldownMs);
  }

  private applyEffect({ op, owner, buffs = [] }: FieldsOf<'skill'>): void {
    const condition = this.conditionOf(owner?.id ?? 0);
    for (const { skillTid = 0, args, chargeLevel: stacks = 1, durationMs = 0n } of buffs) {
      const label = args && new TextDecoder().decode(args);
      const name = label?.slice(1);
      condition.statuses = condition.statuses.filter((status) => status.skillTid !== skillTid || status.name !== name);
      const [isHostile, endsAtMs] = [label?.startsWith('-'), this.clock() + Number(durationMs)];
      if (op === SkillOp.effectAdded) condition.statuses.push({ skillTid, name, isHostile, stacks, endsAtMs });
    }
  }

  private conditionOf(cid: number): Condition {
    const condition = this.conditions.get(cid) ?? { states: 0n, statuses: [] };
    this.conditions.set(cid, condition);
    return condition;
  }
}
