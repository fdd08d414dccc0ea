// What scripted systems over 20,000 monsters cost. Run it with `node dist/bench/script-speed.js`.

import { mean, quantile } from 'simple-statistics';
import { Random } from '../src/base/random.ts';
import { Meter } from '../src/ecs/meter.ts';
import { schedule } from '../src/engine/schedule.ts';
import { defineComponent, defineSystem, Monster, Position, type System } from '../src/scripting/index.ts';
import { Scripts } from '../src/scripting/scripts.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import { createGameWorld, SYSTEMS } from '../systems/index.ts';
import { populate } from '../systems/spawning/populate.ts';
import { benchTables } from './tables.ts';

const MONSTERS = 20_000;
const WARM_UP_TICKS = 300;
const TICKS = 600;
/** Each monster begins with about 14 others within `SIGHT`. */
const [SIDE, SIGHT, PERSONAL_SPACE] = [20_000, 300, 150];
const TICKS_PER_STEERING = 4;

const Boid = defineComponent({ name: 'boid', fields: { hunger: 0, vx: 0, vz: 0, toX: 0, toZ: 0 } });

const tagger = defineSystem({
  name: 'tagger',
  state: { isDone: false },
  run({ state, world, random }) {
    if (state.isDone) return;
    for (const monster of world.query(Monster))
      world.add(monster, Boid, { vx: random.between(-1, 1), vz: random.between(-1, 1) });
    state.isDone = true;
  },
});

const plainHunger = new Float64Array(MONSTERS);
const plainRows = Int32Array.from(plainHunger.keys());

/** V8 compiles a module's constant arrays into the loop. It cannot do that with these, or with a world's. */
const held = { rows: plainRows.slice(0, 0), hunger: plainHunger.slice(0, 0) };
Object.assign(held, { rows: plainRows.slice(), hunger: plainHunger.slice() });

const ADDITIONS = [
  defineSystem({
    name: 'one plain array',
    run() {
      for (let index = 0; index < plainHunger.length; index++) plainHunger[index] += 1;
    },
  }),
  defineSystem({
    name: 'plain arrays of ids and values',
    run() {
      for (let index = 0; index < plainRows.length; index++) plainHunger[plainRows[index]] += 1;
    },
  }),
  defineSystem({
    name: 'plain arrays that are not constants',
    run() {
      const { rows, hunger } = held;
      for (let index = 0; index < rows.length; index++) hunger[rows[index]] += 1;
    },
  }),
  defineSystem({
    name: 'rows and columns',
    run({ world }) {
      const [rows, { hunger }] = [world.rows(Monster, Boid), world.columns(Boid)];
      for (let index = 0; index < rows.length; index++) hunger[rows[index]] += 1;
    },
  }),
  defineSystem({
    name: 'query and get',
    run({ world }) {
      for (const monster of world.query(Monster, Boid)) (world.get(monster, Boid) as { hunger: number }).hunger += 1;
    },
  }),
];

const neighboursSeen = { total: 0, searches: 0 };

/** Separation, alignment and cohesion among all neighbours. A quarter of the flock is steered in each tick. */
const flocking = defineSystem({
  name: 'flocking',
  state: { turn: 0 },
  run({ state, world, act }) {
    const all = world.rows(Monster, Boid);
    const share = Math.ceil(all.length / TICKS_PER_STEERING);
    const rows = all.subarray(state.turn * share, (state.turn + 1) * share);
    state.turn = (state.turn + 1) % TICKS_PER_STEERING;
    const { x, z } = world.columns(Position);
    const { vx, vz, toX, toZ } = world.columns(Boid);
    const near = world.neighbours(SIGHT, Monster, Boid);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const count = near.of(row);
      // A pull to the centre keeps the flock as dense as it began.
      let steerX = vx[row] - x[row] / SIDE / 4;
      let steerZ = vz[row] - z[row] / SIDE / 4;
      for (let at = 0; at < count; at++) {
        const other = near.found[at];
        const dx = x[other] - x[row];
        const dz = z[other] - z[row];
        const pull = 0.2 / SIGHT / count - (dx * dx + dz * dz < PERSONAL_SPACE ** 2 ? 40 / (1 + dx * dx + dz * dz) : 0);
        steerX += vx[other] / count / 2 + dx * pull;
        steerZ += vz[other] / count / 2 + dz * pull;
      }
      const length = Math.sqrt(steerX * steerX + steerZ * steerZ) || 1;
      vx[row] = steerX / length;
      vz[row] = steerZ / length;
      toX[row] = x[row] + 200 * vx[row];
      toZ[row] = z[row] + 200 * vz[row];
      neighboursSeen.total += count;
      neighboursSeen.searches++;
    }
    act.moveAll(rows, toX, toZ);
  },
});

/** By name: the time in each tick of each of the systems, and of the whole `tick`. */
function measure(systems: readonly System[]): Map<string, number[]> {
  const random = new Random(1);
  const edge = SIDE / 2;
  const homes = Array.from({ length: MONSTERS }, () => ({
    x: random.between(-edge, edge),
    y: 1,
    z: random.between(-edge, edge),
  }));
  const settings = resolveSettings({ 'world.seed': 1 });
  const [world, meter] = [createGameWorld({ content: benchTables(homes, true), settings, epoch: 1 }), new Meter()];
  populate(world);
  const scripts = new Scripts({
    world,
    meter,
    builtIns: SYSTEMS,
    tell(event) {
      if ('problem' in event) throw new Error(event.problem.message);
    },
  });
  scripts.define({ path: 'bench', layer: 0, definitions: [tagger, ...systems], locate: () => undefined });
  const tick = schedule(scripts.systems, meter);
  const times = new Map([...systems.map(({ name }) => name), 'tick'].map((name) => [name, [] as number[]]));
  for (let done = 0; done < WARM_UP_TICKS + TICKS; done++) {
    tick(world);
    const { sections, totalMs } = meter.takeTick();
    if (done >= WARM_UP_TICKS) for (const [name, list] of times) list.push(sections.get(name) ?? totalMs);
  }
  if (systems.includes(flocking)) console.log(`${world.components.Motion.movers.size} are moving in the last tick`);
  return times;
}

function print(name: string, times: number[]): void {
  const [p50, p99] = [0.5, 0.99].map((share) => quantile(times, share).toFixed(3));
  console.log(`${name}: mean ${mean(times).toFixed(3)} ms, p50 ${p50}, p99 ${p99}`);
}

for (const [name, times] of measure(ADDITIONS)) if (name !== 'tick') print(`An addition with ${name}`, times);
for (const [name, times] of measure([flocking]))
  print(name === 'tick' ? 'The whole tick' : 'The flocking script', times);
console.log(`${(neighboursSeen.total / neighboursSeen.searches).toFixed(1)} neighbours on average`);
