import type { ThreatEntry } from '../../components/monster.ts';
import { handleOf, NOBODY, resolve, wake } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { stopAttack } from '../combat/attacks.ts';
import { refill } from '../stats/stats.ts';
import { clearStatuses } from '../statuses/statuses.ts';

const MEMORY_MS = 30_000;

/** R-AI-2. It also wakes the monster: one that remembers nobody has no timer, and costs nothing. */
export function addThreat(world: World, monster: number, attacker: number, damage: number): void {
  const threat = rememberedBy(world, monster);
  const handle = handleOf(world, attacker);
  const entry = threat.find((known) => known.attacker === handle);
  if (entry) {
    entry.damage += damage;
    entry.lastHitAt = world.now;
  } else {
    threat.push({ attacker: handle, damage, lastHitAt: world.now });
  }
  const { Monster } = world.components;
  if (!Monster.threat[monster]) Monster.ableAt[monster] = world.now;
  Monster.threat[monster] = threat;
  wake(world, monster);
  if (!Monster.thinkTimer.isSet(monster)) Monster.thinkTimer.set(monster, world.now + world.tickMs);
}

export function isRemembered(world: World, { attacker, lastHitAt }: ThreatEntry): boolean {
  return world.now - lastHitAt < MEMORY_MS && resolve(world, attacker) !== NOBODY;
}

/** The monster's threat list, less those it has forgotten by now, or who have died or left. */
export function rememberedBy(world: World, monster: number): ThreatEntry[] {
  const threat = world.components.Monster.threat[monster] ?? [];
  let kept = 0;
  for (const entry of threat) {
    if (isRemembered(world, entry)) threat[kept++] = entry;
  }
  if (kept < threat.length) threat.length = kept;
  return threat;
}

export function forgetEveryone(world: World, monster: number): void {
  world.components.Monster.threat[monster] = undefined;
  world.components.Monster.steeredUntil[monster] = 0;
  world.components.Monster.thinkTimer.cancel(monster);
  stopAttack(world, monster);
}

/** The monster gives up its fight, and is unhurt again. One that was only following someone has had no fight. */
export function evade(world: World, monster: number): void {
  const { Monster, Stats, Vitals } = world.components;
  if (Monster.threat[monster]) {
    world.bus.emit({ kind: 'evaded', monster });
    clearStatuses(world, monster);
  }
  forgetEveryone(world, monster);
  const wasHurt = Vitals.hp[monster] < Stats.maxHp[monster];
  refill(world, monster);
  if (wasHurt) world.events.toWatchers(monster, Plain.statsChanged);
}
