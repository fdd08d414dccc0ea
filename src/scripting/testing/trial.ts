// A fight between a file's scripts and simulated players.

import { telegraphsOf } from '../../../systems/combat/telegraphs.ts';
import { findTemplate } from '../../../systems/spawning/monsters.ts';
import { UserError } from '../../base/errors.ts';
import { patternOf } from '../../base/glob.ts';
import type { Spot } from '../../base/shape.ts';
import { contains, stepFrom } from '../../base/shape.ts';
import type { Content } from '../../tables/content.ts';
import { attach, type Behaviour } from '../api/behaviour.ts';
import type { MonsterDefinition } from '../api/monster.ts';
import { keyOf } from '../runtime/checks.ts';
import type { Definition, Source } from '../runtime/source.ts';
import { ArenaWorld } from './arena.ts';
import type { ArenaMonster, ArenaPlayer, TimelineEntry } from './types.ts';

const NAMES = ['Ann', 'Bob', 'Cat', 'Dan', 'Eve', 'Fay', 'Gus', 'Hal'];
const STAND_IN_TID = 450;
const START_DISTANCE = 1_000;
const REACTION_MS = 250;
const DODGE_MARGIN = 150;
const DODGE_STEPS = [200, 400, 600, 800, 1_200, 1_600, 2_400, 4_000];
const HEADINGS = [0, 45, 90, 135, 180, 225, 270, 315];
const AFTERMATH_MS = 2_000;

export interface TrialOptions {
  readonly monster?: number | string;
  readonly count?: number;
  readonly players: number;
  /** By default, the monster's. */
  readonly level?: number;
  readonly seconds: number;
  readonly hour: number;
  readonly seed: number;
}

export interface Trial {
  readonly outcome: 'players won' | 'players lost' | 'time ran out';
  readonly ms: number;
  readonly level: number;
  readonly timeline: readonly TimelineEntry[];
}

interface Subject {
  readonly monster: number | string;
  readonly count: number;
  readonly spawn?: string;
}

export function runTrial(source: Source, content: Content, options: TrialOptions, timeoutMs: number): Trial {
  const behaviours = source.definitions.filter((definition) => definition.definition === 'behaviour');
  const subject = options.monster === undefined ? subjectOf(source.definitions, content) : undefined;
  const monster = subject?.monster ?? options.monster ?? STAND_IN_TID;
  // Asked for by name, or left without one by the file, the monster gets all of the file's behaviours.
  const attachments = subject
    ? []
    : behaviours.map((behaviour: Behaviour) => attach(behaviour, { monsters: [monster] }));
  const hasFight = subject !== undefined || options.monster !== undefined || behaviours.length > 0;

  const arena = new ArenaWorld(content, { seed: options.seed, hour: options.hour, tolerateFaults: true }, timeoutMs);
  arena.define({ ...source, definitions: [...attachments, ...source.definitions] });
  arena.step();
  const template = findTemplate(arena.world, monster);
  if (hasFight && !template) {
    throw new UserError(
      arena.events('fault')[0]?.text ??
        `there is no monster ${monster}; name another with --monster, or its tables with --content`,
    );
  }
  if (hasFight) arena.addGroup(monster, options.count ?? subject?.count ?? 1, { spawn: subject?.spawn });

  const level = options.level ?? template?.level ?? 1;
  const players = Array.from({ length: options.players }, (_, index) => {
    const angle = (2 * Math.PI * index) / options.players;
    const at = { x: START_DISTANCE * Math.cos(angle), z: START_DISTANCE * Math.sin(angle) };
    return arena.addPlayer({ name: NAMES[index], level, at });
  });
  return {
    outcome: fight(arena, players, hasFight, 1_000 * options.seconds),
    ms: arena.now,
    level,
    timeline: arena.timeline,
  };
}

/** The toughest of the file's own monsters, or else the first that it attaches a behaviour to. */
function subjectOf(definitions: readonly Definition[], { characters, spawnPoints }: Content): Subject | undefined {
  const toughness = ({ stats, like }: MonsterDefinition): number => stats?.maxHp ?? characters.get(like)?.maxHp ?? 0;
  const [own] = definitions
    .filter((definition) => definition.definition === 'monster')
    .sort((a, b) => toughness(b) - toughness(a));
  if (own) return { monster: own.name, count: own.spawns?.[0]?.count ?? 1, spawn: own.name };
  for (const definition of definitions) {
    if (definition.definition !== 'behaviour' && definition.definition !== 'attachment') continue;
    const [key] = definition.monsters ?? [];
    if (key !== undefined) return { monster: keyOf(key), count: 1 };
    const point = spawnPoints.find(({ name }) => definition.spawns?.some((glob) => patternOf(glob).test(name)));
    if (point) return { monster: point.tid, count: Math.max(1, Math.min(point.count, 20)), spawn: point.name };
  }
  return undefined;
}

function fight(
  arena: ArenaWorld,
  players: readonly ArenaPlayer[],
  hasFight: boolean,
  limitMs: number,
): Trial['outcome'] {
  while (arena.now < limitMs) {
    const isWon = hasFight && arena.monsters.length === 0;
    if (isWon || players.every(({ isAlive }) => !isAlive)) {
      arena.step(AFTERMATH_MS);
      // Its last act may have been to summon.
      if (!isWon || arena.monsters.length === 0) return isWon ? 'players won' : 'players lost';
    }
    // The first never steps out, so that the timeline shows what a telegraph does.
    for (const [index, player] of players.entries())
      if (player.isAlive && !(index > 0 && dodges(arena, player))) attackWeakest(arena, player);
    arena.step(REACTION_MS);
  }
  return 'time ran out';
}

/** Steps to the nearest spot that is clear of every harmful area, and waits there while one is near. */
function dodges({ world }: ArenaWorld, player: ArenaPlayer): boolean {
  const { members, size } = world.components.Casting.telegraphers;
  const dangers = Array.from(members.subarray(0, size))
    .flatMap((monster) => telegraphsOf(world, monster))
    .filter(({ isHarmless }) => !isHarmless);
  const around = (centre: Spot, distance: number): Spot[] =>
    HEADINGS.map((heading) => stepFrom(centre, heading, distance));
  const isSafe = ({ x, z }: Spot): boolean => !dangers.some(({ shape }) => contains(shape, x, z));
  if (isSafe(player.position))
    return dangers.some(
      ({ shape, landsAt }) =>
        landsAt > world.now && around(player.position, 2 * DODGE_MARGIN).some(({ x, z }) => contains(shape, x, z)),
    );
  const spots = DODGE_STEPS.flatMap((distance) => around(player.position, distance));
  const refuge = spots.find((spot) => [spot, ...around(spot, DODGE_MARGIN)].every(isSafe));
  if (refuge) player.moveTo(refuge);
  return true;
}

function attackWeakest({ monsters }: ArenaWorld, player: ArenaPlayer): void {
  const weakest = monsters.reduce<ArenaMonster | undefined>(
    (best, monster) => (best && best.hp <= monster.hp ? best : monster),
    undefined,
  );
  if (weakest && player.target !== weakest) player.attack(weakest);
}
