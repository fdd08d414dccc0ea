// A fight between a file's scripts and simulated players.

import type { Telegraph } from '../../../components/casting.ts';
import { Faction } from '../../../components/monster.ts';
import { telegraphsOf } from '../../../systems/combat/telegraphs.ts';
import { findTemplate } from '../../../systems/spawning/monsters.ts';
import { UserError } from '../../base/errors.ts';
import type { Spot } from '../../base/shape.ts';
import { contains, stepFrom } from '../../base/shape.ts';
import type { Track } from '../../contracts/fight.ts';
import { factionOf } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Content } from '../../tables/content.ts';
import { attach } from '../api/behaviour.ts';
import type { Source } from '../runtime/source.ts';
import { ArenaWorld } from './arena.ts';
import type { MonsterInArena } from './creatures.ts';
import { encounterOf, type Group } from './encounter.ts';
import type { Tracker } from './tracker.ts';
import type { ArenaCreature, ArenaMonster, ArenaPlayer, TimelineEntry } from './types.ts';

const NAMES = ['Ann', 'Bob', 'Cat', 'Dan', 'Eve', 'Fay', 'Gus', 'Hal'];
const STAND_IN_TID = 450;
const START_DISTANCE = 1_000;
const REACTION_MS = 250;
const DODGE_MARGIN = 150;
const DODGE_STEPS = [200, 400, 600, 800, 1_200, 1_600, 2_400, 4_000];
const HEADINGS = [0, 45, 90, 135, 180, 225, 270, 315];
const AFTERMATH_MS = 2_000;
/** A monster that appears further from the origin is some other script's business, such as a world boss. */
const ARENA_RADIUS = 30_000;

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
  /** False for a file with only systems, which gets no monster. */
  readonly hasMonsters: boolean;
  readonly timeline: readonly TimelineEntry[];
}

export interface TrialInputs {
  /** The file that is tried. */
  readonly source: Source;
  /** The rest of its folder. */
  readonly others: readonly Source[];
  readonly content: Content;
  readonly timeoutMs: number;
  readonly tracker?: Tracker;
}

export function runTrial({ source, others, content, timeoutMs, tracker }: TrialInputs, options: TrialOptions): Trial {
  const behaviours = source.definitions.filter((definition) => definition.definition === 'behaviour');
  const rest = others.flatMap(({ definitions }) => definitions);
  const encounter = options.monster === undefined ? encounterOf(source.definitions, rest, content) : [];
  // Asked for by name, or left without one by the folder, the monster gets all of the file's behaviours.
  const given =
    encounter.length > 0 ? undefined : (options.monster ?? (behaviours.length > 0 ? STAND_IN_TID : undefined));
  const attachments =
    given === undefined ? [] : behaviours.map((behaviour) => attach(behaviour, { monsters: [given] }));
  const groups: Group[] = given === undefined ? encounter : [{ monster: given, count: 1 }];

  const arena = new ArenaWorld(content, { seed: options.seed, hour: options.hour, tolerateFaults: true }, timeoutMs);
  for (const other of others) arena.define(other);
  arena.define({ ...source, definitions: [...attachments, ...source.definitions] });
  arena.step();
  const templates = groups.map(({ monster, count, ...placement }, index) => {
    const template = findTemplate(arena.world, monster);
    if (!template) throw missingMonster(arena, monster, source);
    arena.addGroup(monster, (index === 0 ? options.count : undefined) ?? count, placement);
    return template;
  });

  const level = options.level ?? (templates[0] ?? findTemplate(arena.world, STAND_IN_TID))?.level ?? 1;
  const players = Array.from({ length: options.players }, (_, index) => {
    const angle = (2 * Math.PI * index) / options.players;
    const at = { x: START_DISTANCE * Math.cos(angle), z: START_DISTANCE * Math.sin(angle) };
    return arena.addPlayer({ name: NAMES[index], level, at });
  });
  const hasMonsters = groups.length > 0;
  const foreignNames = new Set(rest.filter(({ definition }) => definition === 'monster').map(({ name }) => name));
  const known = new WeakMap<ArenaCreature, boolean>(players.map((player) => [player, true]));
  // Decided at first sight. A system that is tried may put its monsters anywhere.
  const belongs = (creature: ArenaCreature | undefined): boolean => {
    if (!creature) return true;
    const isNear = (): boolean => creature.distanceTo({ x: 0, z: 0 }) <= ARENA_RADIUS;
    if (!known.has(creature)) known.set(creature, isNear() || (!hasMonsters && !foreignNames.has(creature.name)));
    return known.get(creature) === true;
  };
  const outcome = fight({ arena, players, hasMonsters, belongs, tracker }, 1_000 * options.seconds);
  const timeline = arena.timeline.filter(({ who, target }) => belongs(who) && belongs(target));
  return { outcome, ms: arena.now, level, hasMonsters, timeline };
}

function missingMonster(arena: ArenaWorld, monster: number | string, { path }: Source): UserError {
  const fault = arena.events('fault').find(({ text }) => text?.includes(path) || text?.startsWith(`${monster}:`));
  return new UserError(
    fault?.text ?? `there is no monster ${monster}; name another with --monster, or its tables with --content`,
  );
}

interface Scene {
  readonly arena: ArenaWorld;
  readonly players: readonly ArenaPlayer[];
  readonly hasMonsters: boolean;
  readonly belongs: (creature: ArenaCreature) => boolean;
  readonly tracker: Tracker | undefined;
}

function fight({ arena, players, hasMonsters, belongs, tracker }: Scene, limitMs: number): Trial['outcome'] {
  const { world } = arena;
  const monsters = (): ArenaMonster[] => arena.monsters.filter(belongs);
  const isEnemy = (monster: ArenaMonster): boolean =>
    factionOf(world, (monster as MonsterInArena).entity) !== Faction.players;
  const enemies = (): ArenaMonster[] => monsters().filter(isEnemy);
  const track = (): void => {
    if (!tracker) return;
    const sides = new Map<ArenaCreature, Track['side']>(players.map((player) => [player, 'player']));
    for (const monster of monsters()) sides.set(monster, isEnemy(monster) ? 'enemy' : 'ally');
    tracker.noteCreatures(arena.now, sides);
    tracker.noteTelegraphs(arena.now, world.tickMs, telegraphsIn(world));
  };
  const step = (ms: number): void => {
    for (const end = arena.now + ms; arena.now < end; track()) arena.step();
  };

  track();
  // With only allies placed, there is nothing to win.
  const canWin = hasMonsters && enemies().length + arena.events('died').length + arena.events('despawned').length > 0;
  while (arena.now < limitMs) {
    const isWon = canWin && enemies().length === 0;
    if (isWon || players.every(({ isAlive }) => !isAlive)) {
      step(AFTERMATH_MS);
      // Its last act may have been to summon.
      if (!isWon || enemies().length === 0) return isWon ? 'players won' : 'players lost';
    }
    const targets = enemies();
    // The first never steps out, so that the timeline shows what a telegraph does.
    for (const [index, player] of players.entries())
      if (player.isAlive && !(index > 0 && dodges(world, player))) attackWeakest(targets, player);
    step(REACTION_MS);
  }
  return 'time ran out';
}

function telegraphsIn(world: World): Telegraph[] {
  const { members, size } = world.components.Casting.telegraphers;
  return Array.from(members.subarray(0, size)).flatMap((monster) => telegraphsOf(world, monster));
}

/** Steps to the nearest spot that is clear of every harmful area, and waits there while one is near. */
function dodges(world: World, player: ArenaPlayer): boolean {
  const dangers = telegraphsIn(world).filter(({ isHarmless }) => !isHarmless);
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

function attackWeakest(monsters: readonly ArenaMonster[], player: ArenaPlayer): void {
  const weakest = monsters.reduce<ArenaMonster | undefined>(
    (best, monster) => (best && best.hp <= monster.hp ? best : monster),
    undefined,
  );
  if (weakest && player.target !== weakest) player.attack(weakest);
}
