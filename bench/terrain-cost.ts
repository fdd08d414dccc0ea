// What chases through a maze cost, and what instances leave behind. Run it with `node --expose-gc dist/bench/terrain-cost.js`.

import { mean, quantile } from 'simple-statistics';
import type { InstanceTemplate } from '../components/instance.ts';
import { Random } from '../src/base/random.ts';
import { Meter } from '../src/ecs/meter.ts';
import { distanceBetween, isMoving, positionOf } from '../src/engine/entities.ts';
import { schedule } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import type { Point } from '../src/tables/content.ts';
import { State } from '../src/tables/effects.ts';
import { centreOf, type Terrain, tileOf } from '../src/terrain/terrain.ts';
import { moveHome } from '../systems/ai/script-actions.ts';
import { addThreat } from '../systems/ai/threat.ts';
import { createGameWorld, SYSTEMS } from '../systems/index.ts';
import { enterInstance, leaveInstance } from '../systems/instances/instances.ts';
import { teleport } from '../systems/movement/motion.ts';
import { takePath } from '../systems/movement/paths.ts';
import { characterRules } from '../systems/session/character-rules.ts';
import { addGroup } from '../systems/spawning/monsters.ts';
import { addStatus } from '../systems/statuses/statuses.ts';
import { buildMaze } from './maze.ts';
import { withTerrain } from './rocks.ts';
import { benchTables, KNIGHT_TID, WORM_TID } from './tables.ts';

const [CHASERS, RUNNERS, ROOMS] = [2_000, 100, 100];
const [WARM_UP_TICKS, TICKS] = [400, 1_200];
const [INSTANCES, MONSTERS_PER_INSTANCE, ROUNDS] = [500, 10, 40];

interface Stage {
  readonly world: World;
  readonly tick: () => void;
  readonly players: readonly number[];
}

function stageOf(terrain: Terrain, starts: readonly Point[]): Stage {
  const settings = resolveSettings({ 'world.seed': 1 });
  const world = createGameWorld({ content: withTerrain(benchTables([], true), terrain), settings, epoch: 1 });
  const runTick = schedule(SYSTEMS, new Meter());
  const made = characterRules(world.content, settings).create({ tid: KNIGHT_TID, face: 0, hair: 0 }, () => '');
  if (!made) throw new Error('the tables have no Knight');
  for (const [seat, position] of starts.entries()) {
    const [id, route] = [seat + 1, { seat, dialect: 0, takesAddOns: false }];
    const profile = { ...made.looks, id, name: `Bot${id}`, account: 'bench', slot: 0 };
    const admission = { profile, state: { ...made.state, position }, epoch: 1, gmLevel: 0, mutedMs: 0, route };
    world.commands.push({ kind: 'admit', admission }, { kind: 'request', playerId: id, request: { kind: 'enter' } });
  }
  runTick(world);
  const players = world.names.everyone();
  // As with `/invincible`, so that monsters go on chasing them.
  for (const player of players)
    addStatus(world, player, { effect: { key: 'bench', states: State.protected, outlastsDeath: true } });
  return { world, players, tick: () => runTick(world) };
}

const roomAt = (x: number, z: number): Point => ({
  x: centreOf(tileOf(0) + 2 * x),
  y: 1,
  z: centreOf(tileOf(0) + 2 * z),
});

/** Each runner dashes from room to room, and its pack follows. One that falls far behind starts again near it. */
function measureChases(): string {
  const random = new Random(1);
  const starts = Array.from({ length: RUNNERS }, () => roomAt(random.below(ROOMS), random.below(ROOMS)));
  const { world, tick, players } = stageOf(buildMaze(ROOMS, random), starts);
  const roomNear = (entity: number): Point => {
    const [x, z] = (['x', 'z'] as const).map((axis) => (tileOf(positionOf(world, entity)[axis]) - tileOf(0)) >> 1);
    return roomAt(
      ...([x, z].map((room) => Math.min(ROOMS - 1, Math.max(0, room + random.whole(-3, 3)))) as [number, number]),
    );
  };
  const template = world.content.characters.get(WORM_TID) as Parameters<typeof addGroup>[1]['template'];
  const chases = Array.from({ length: CHASERS }, (_, index) => {
    const player = players[index % RUNNERS];
    return { player, monster: addGroup(world, { template, centre: roomNear(player), radius: 0, count: 1 })[0] };
  });

  const [times, attacking, onPath]: number[][] = [[], [], []];
  for (let done = 0; done < WARM_UP_TICKS + TICKS; done++) {
    for (const player of players) if (!isMoving(world, player)) takePath(world, player, roomNear(player), true);
    for (let index = done % 10; index < CHASERS; index += 10) {
      const { monster, player } = chases[index];
      if (distanceBetween(world, monster, player) > 4_500) teleport(world, monster, roomNear(player));
      moveHome(world, monster, positionOf(world, monster));
      addThreat(world, monster, player, 1);
    }
    const startedAt = performance.now();
    tick();
    if (done < WARM_UP_TICKS) continue;
    times.push(performance.now() - startedAt);
    attacking.push(world.components.Attack.attackers.size);
    onPath.push(chases.filter(({ monster }) => world.components.Motion.onPath.has(monster)).length);
  }
  const [p50, p99] = [0.5, 0.99].map((share) => quantile(times, share).toFixed(2));
  const [chasing, detouring] = [attacking, onPath].map((counts) => Math.round(mean(counts)));
  return `${chasing} of ${CHASERS} monsters chasing, ${detouring} of them round a wall: tick p50 ${p50} ms, p99 ${p99} ms`;
}

/** In each round every player opens an instance of its own, is chased in it for a second, and leaves. */
function measureInstances(): string {
  const entrance = { x: -50_000, y: 1, z: 0 };
  const starts = Array.from({ length: INSTANCES }, (_, index) => ({ ...entrance, z: 1_000 * index }));
  const { world, tick, players } = stageOf(buildMaze(10, new Random(1)), starts);
  const groups = [
    { monster: WORM_TID, centre: roomAt(3, 3), radius: 100, count: MONSTERS_PER_INSTANCE, spawnName: '' },
  ];
  const template: InstanceTemplate = {
    name: 'Maze',
    contains: ({ x }) => x >= 0,
    start: roomAt(0, 0),
    entrance,
    groups,
  };
  const { all, members } = world.components.Instance;
  const megabytes: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    for (const player of players) enterInstance(world, player, template);
    for (const player of players)
      for (const member of members[world.components.Position.instance[player]])
        if (world.holders.Monster.has(member)) addThreat(world, member, player, 1);
    for (let done = 0; done < 20; done++) tick();
    const opened = all.size;
    for (const [index, player] of players.entries()) {
      leaveInstance(world, player);
      teleport(world, player, starts[index]);
    }
    for (let done = 0; done < 2; done++) tick();
    if (opened !== INSTANCES || world.entityById.size !== INSTANCES) throw new Error('not all opened and closed');
    globalThis.gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    if (round % 10 === 0 || round === 2) megabytes.push((heapUsed + arrayBuffers) / 2 ** 20);
  }
  const shown = megabytes.map((size) => size.toFixed(1)).join(', ');
  return `${INSTANCES} instances opened and closed: ${shown} MB of heap and arrays after 2, 10, 20, 30 and ${ROUNDS} rounds`;
}

console.log(measureChases());
console.log(measureInstances());
