import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CLOCK_SPEED, HOUR_MS } from '../../src/engine/clock.ts';
import { isCasting } from '../../src/engine/entities.ts';
import { createAccount } from '../../src/roles/realm/accounts.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { CLOCK_EDGES, tickBefore } from '../support/clock-edges.ts';
import { Tid } from '../support/reconnecting.ts';
import { afflict } from '../support/statuses.ts';
import { PASSWORD, steppedShard } from '../support/stepped-shard.ts';
import { Chance } from './chance.ts';
import { INVARIANTS } from './invariants.ts';
import { MILESTONES, RARE_MILESTONES } from './milestones.ts';
import { observe, type Tick } from './observation.ts';
import { Person } from './person.ts';
import { SlowWork } from './slow-work.ts';

const PEOPLE = 12;
const GMS = 3;
/** View scans and the sorting of awake monsters go by the tick's number, and come round together in this many. */
const TICKS_A_ROUND = 800;
const inStep = (tick: number) => tick - ((tick + 50) % TICKS_A_ROUND);

/** All at one point of that round. The edges are passed 6 s and 10 s into a run. */
export const FIRST_TICKS = [TICKS_A_ROUND, ...Object.values(CLOCK_EDGES).map((ms) => tickBefore(ms, 5_000))].map(
  inStep,
);

const withoutWallTime = (key: string, value: unknown) => (key === 'takenAt' ? undefined : value);

function settingsFor(seed: number, firstTick: number) {
  const hoursGone = (CLOCK_SPEED * firstTick * 50) / HOUR_MS;
  return {
    'world.seed': seed,
    // Just before the invasion, whatever the first tick.
    'world.start_hour': (21.99 - (hoursGone % 24) + 24) % 24,
    // Low enough to be reached.
    'limits.players': PEOPLE - 2,
    'limits.admissions_per_tick': 2,
    'limits.ground_items': 15,
    'limits.summons': 60,
    'limits.reconnect_seconds': 2,
    'combat.critical_percent': 10,
    'combat.evade_percent': 5,
    // The machine's speed must decide nothing.
    'behaviours.timeout_ms': 60_000,
  };
}

function slowDown({ realm, store }, chance: Chance) {
  const work = new SlowWork();
  const wait = () => ({ ticks: chance.pick([0, 0, 1, 2, 3, 6]) });
  const failure = { status: 'failed', cause: 'no space left' };
  work.hold('hashing', realm, 'signIn', wait);
  work.hold('guild passwords', realm.socialService, 'checkPassword', wait);
  work.hold('disk', realm, 'checkpoint', () => ({ ...wait(), instead: chance.oneIn(25) ? failure : undefined }));
  for (const method of ['transaction', 'putStates']) work.hold('disk', store, method, wait);
  // Its callers include timers that go by the clock, so it must draw nothing from `chance`.
  work.hold('batches', store, 'batch', () => ({ ticks: 0 }));
  return work;
}

/** The zone queues them as a tick begins, so they are never seen waiting among the world's commands. */
function watchAdmissions(zone) {
  const admitted = [];
  const submit = zone.submit.bind(zone);
  zone.submit = (command) => {
    if (command.kind === 'admit') admitted.push(command);
    submit(command);
  };
  return admitted;
}

/** As a monster's skill would: a stun, or a slow with damage over time. */
function afflictSomeone(world, last: Tick | undefined, chance: Chance) {
  if (!last?.inGame.length || !chance.oneIn(25)) return;
  const casters = last.inGame.filter((player) => isCasting(world, player));
  const victim = chance.pick(casters.length > 0 ? casters : last.inGame);
  afflict(world, world.components.Identity.id[victim], chance.pick([Tid.pommelKnock, Tid.nettleArrow]));
}

async function gatherPeople(shard, chance: Chance) {
  const passwordHash = await hashPassword(PASSWORD, 8);
  const people = Array.from(
    { length: PEOPLE },
    (_, index) => new Person(`person${index}`, index < GMS, shard.options, chance),
  );
  await Promise.all(
    people.map(({ account, isGm }) => createAccount(shard.store, account, passwordHash, { gmLevel: isGm ? 3 : 0 })),
  );
  return people;
}

/**
 * Runs a whole shard and its people, and throws at the first broken invariant. A longer run begins as a shorter one.
 * `story` is a hash of how it went that leaves out the clock; `milestones` counts the ticks in which each was reached.
 */
export async function simulate(
  seed: number,
  ticks: number,
  firstTick = FIRST_TICKS[seed % FIRST_TICKS.length],
  settings = {},
) {
  const chance = new Chance(seed + 2 ** 40);
  const shard = await steppedShard({ ...settingsFor(seed, firstTick), ...settings }, { firstTick });
  const { world } = shard;
  await shard.scriptsFrom(join(STARTER_CONTENT, 'behaviours'))();
  const people = await gatherPeople(shard, chance);
  const work = slowDown(shard, chance);
  const admitted = watchAdmissions(shard.zone);
  const watches = Object.entries(INVARIANTS).map(([name, create]) => ({ name, watch: create(shard, people) }));
  const sought = Object.entries({ ...MILESTONES, ...RARE_MILESTONES });
  const milestones = Object.fromEntries(sought.map(([name]) => [name, 0]));
  const story = createHash('sha256');
  const jobs = [];
  let number = 0;
  let before: Tick;

  function check(look) {
    for (const { name, watch } of watches) {
      try {
        look(watch);
      } catch (error) {
        error.message = `"${name}" is broken: ${error.message}`;
        throw error;
      }
    }
  }

  try {
    while (number < ticks) {
      work.beginTick(++number);
      afflictSomeone(world, before, chance);
      const commands = [...world.commands];
      shard.advance();
      await nextTurn();
      const tick = observe(world, [...commands, ...admitted.splice(0)], shard.logs.splice(0), jobs.splice(0));
      check((watch) => watch.afterTick(tick, number));
      for (const [name, isReached] of sought) if (isReached(tick, before)) milestones[name]++;
      before = tick;
      story.update(world.random.state).update(world.components.Position.x).update(world.components.Vitals.hp);
      story.update(
        JSON.stringify([...tick.states, tick.events.map(({ kind, about }) => [kind, about])], withoutWallTime),
      );

      await work.catchUp((job) => {
        jobs.push(job);
        check((watch) => watch.afterJob?.(job));
      });
      for (const person of people) person.takeTurn(people, shard);
      await nextTurn();
    }
    return { milestones, story: story.digest('hex'), endedAtMs: world.now };
  } catch (error) {
    const where = `seed ${seed}, tick ${number} (the world's ${world.tick}); repeat it with AUSHARD_FUZZ_SEED=${seed}`;
    throw Object.assign(new Error(`${where}\n${error.message}`), { stack: `${where}\n${error.stack}` });
  } finally {
    work.release();
    // A shard whose tick has thrown may not be able to stop, which must not hide why.
    await shard.stop().catch(() => shard.store.close());
  }
}
