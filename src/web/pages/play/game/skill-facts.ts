// What the tables and the model say of skills and casts.
import type { SeenSkill } from '../../../../client/skills-model.ts';
import { NORMAL_ATTACK_TID } from '../../../../tables/skill.ts';
import type { SkillInfo, SkillLevelInfo } from '../../../contracts.ts';
import type { Game } from './game.ts';

/** A cast or a wind-up that is under way. Times are on the model's clock. */
export interface CastProgress {
  readonly name: string;
  readonly startedAtMs: number;
  readonly landsAtMs: number;
}

/** Everyone knows it, and a new character has it on the bar. The server's tables leave it out. */
export const NORMAL_ATTACK: SkillInfo = { name: 'Normal Attack', isHostile: true, icon: 'attack' };

export function hasLearnedSkills({ model }: Game): boolean {
  return [...model.skills.known.values()].some(({ tid }) => tid !== NORMAL_ATTACK_TID);
}

/** Undefined for a skill or a level that only a GM can give. */
export function levelInfoOf(game: Game, { tid, level }: Pick<SeenSkill, 'tid' | 'level'>): SkillLevelInfo | undefined {
  return game.skillInfo(tid).levels?.[level - 1];
}

export function costsOf({ mp, castMs, cooldownMs }: SkillLevelInfo): string {
  const cast = castMs ? `${castMs / 1_000} s cast` : 'Instant';
  return [mp && `${mp} mana`, cast, cooldownMs && `${cooldownMs / 1_000} s cooldown`].filter(Boolean).join(' · ');
}

/** The casts and wind-ups of everyone in view, by CID. */
export function castsInView(game: Game): Map<number, CastProgress> {
  const { model } = game;
  const casts = new Map<number, CastProgress>();
  for (const { casterCid, strikesAtMs, windUpMs } of model.dangers()) {
    if (strikesAtMs > model.clock())
      casts.set(casterCid, { name: 'Winding up', startedAtMs: strikesAtMs - windUpMs, landsAtMs: strikesAtMs });
  }
  for (const [cid, cast] of model.skills.casts()) casts.set(cid, { ...cast, name: game.skillInfo(cast.tid).name });
  return casts;
}

/** From 0 to 1. */
export function shareDone({ startedAtMs, landsAtMs }: CastProgress, nowMs: number): number {
  return Math.min(1, (nowMs - startedAtMs) / (landsAtMs - startedAtMs));
}

/** Rounded up, in the largest unit that fits. */
export function shortTime(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1_000));
  if (seconds < 100) return `${seconds}s`;
  return seconds < 6_000 ? `${Math.ceil(seconds / 60)}m` : `${Math.ceil(seconds / 3_600)}h`;
}
