import {
  type BehaviourContext,
  type Creature,
  defineBehaviour,
  defineComponent,
  Monster,
  type SummonOptions,
} from '../index.ts';

const DISTANCE = 250;
/** A follower that is farther away than this catches up. */
const STRAYED = 800;
const MUSTER_MS = 500;
const PINCH_HEALTH = 0.3;

/** The spawn name of followers. */
export const FOLLOWER = 'table-follower';

/** A component and not state, since an evade resets state. */
const Called = defineComponent({
  name: 'table-calls',
  fields: { followers: 0, hasSummoned: false, hasPinched: false },
});

type Context = Pick<BehaviourContext, 'act' | 'look' | 'random'>;

function call(
  { act, look, random }: Context,
  caller: Monster,
  tids: readonly number[],
  count: number,
  options: SummonOptions,
): void {
  for (let made = 0; made < count; made++) {
    const [tid, at] = [random.pick(tids), look.ahead(caller, DISTANCE, { turn: random.between(0, 360) })];
    if (tid) act.summon(caller, tid, 1, { at, radius: 0, rewards: true, ...options });
  }
}

/** Called for hits and not for all that they remember, or they would keep each other from ever forgetting. */
function alert({ act, look }: Context, group: readonly Monster[], enemy: Creature): void {
  for (const monster of group) if (look.faction(monster) !== look.faction(enemy)) act.addThreat(monster, enemy, 1);
}

/** R-MAI-9: whoever hurts a follower has its leader and the rest on them. */
export const follower = defineBehaviour({
  name: FOLLOWER,
  spawns: [FOLLOWER],
  run(context) {
    const { events, look } = context;
    for (const [victim, attacker] of [...events.hit, ...events.died]) {
      const leader = look.summoner(victim);
      if (leader && attacker) alert(context, [leader, ...look.summons(leader)], attacker);
    }
  },
});

/** R-MAI-8 to R-MAI-10 */
export default defineBehaviour({
  name: 'table-calls',
  params: {
    summons: { tids: [] as readonly number[], count: 0 },
    followers: { tids: [] as readonly number[], count: 0, min: 0, perLife: 0 },
    pinchTid: 0,
  },
  timers: ['muster'],
  run(context) {
    const { monsters, events, timers, params, world, look, act, random } = context;
    for (const monster of monsters) timers.muster.every(monster, MUSTER_MS);
    for (const monster of events.spawned) if (!world.has(monster, Called)) world.add(monster, Called);

    for (const monster of events.engaged) {
      const [{ tids, count }, called] = [params.of(monster).summons, world.get(monster, Called)];
      call(context, monster, tids, count, { rewards: !called?.hasSummoned });
      world.add(monster, Called, { hasSummoned: true });
      for (const opponent of look.opponents(monster)) alert(context, look.summons(monster), opponent);
    }
    for (const [monster, attacker] of events.hit) alert(context, look.summons(monster), attacker);

    for (const monster of new Set([...events.spawned, ...timers.muster.fired])) {
      const [{ followers, pinchTid }, called] = [params.of(monster), world.get(monster, Called)];
      if (!called) continue;
      const living = look.summons(monster).filter((one) => world.get(one, Monster)?.spawn === FOLLOWER);
      if (called.followers === 0 || living.length < followers.min) {
        const count = Math.min(followers.count - living.length, followers.perLife - called.followers);
        called.followers += count;
        call(context, monster, followers.tids, count, { spawn: FOLLOWER, stays: true });
      }
      if (pinchTid && !called.hasPinched && look.health(monster) < PINCH_HEALTH) {
        called.hasPinched = true;
        call(context, monster, [pinchTid], 1, {});
      }
      for (const one of living)
        if (look.isIdle(one) && look.distance(one, monster) > STRAYED) act.moveTo(one, random.near(monster, DISTANCE));
    }
  },
});
