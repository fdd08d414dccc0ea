import { type BehaviourContext, defineBehaviour, defineComponent, type Monster } from '../index.ts';

const DISTANCE = 250;
/** A follower that is farther away than this catches up. */
const STRAYED = 800;
const MUSTER_MS = 500;
const PINCH_HEALTH = 0.3;

/** A component and not state, since an evade resets state. */
const Called = defineComponent({ name: 'table-calls', fields: { followers: 0, hasPinched: false } });
const Follower = defineComponent({ name: 'table-follower' });

type Context = Pick<BehaviourContext, 'act' | 'look' | 'random'>;

function call(
  { act, look, random }: Context,
  caller: Monster,
  tids: readonly number[],
  count: number,
  follows: boolean,
): void {
  for (let made = 0; made < count; made++) {
    const [tid, at] = [random.pick(tids), look.ahead(caller, DISTANCE, { turn: random.between(0, 360) })];
    if (tid)
      act.summon(caller, tid, 1, { at, radius: 0, rewards: true, stays: follows, with: follows ? [Follower] : [] });
  }
}

/** `to` learns of those who fight `from`. */
function shareOpponents({ act, look }: Context, from: Monster, to: Monster): void {
  const known = look.opponents(to);
  for (const opponent of look.opponents(from)) if (!known.includes(opponent)) act.addThreat(to, opponent, 1);
}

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
    for (const monster of events.engaged) {
      const { tids, count } = params.of(monster).summons;
      call(context, monster, tids, count, false);
      for (const follower of look.summons(monster)) shareOpponents(context, monster, follower);
    }
    // Hits, and not all that it remembers, or the two would keep each other from ever forgetting.
    for (const [monster, attacker] of events.hit)
      for (const called of look.summons(monster)) act.addThreat(called, attacker, 1);

    for (const monster of [...events.spawned, ...timers.muster.fired.filter((one) => !events.spawned.includes(one))]) {
      const { followers, pinchTid } = params.of(monster);
      if (!world.has(monster, Called)) world.add(monster, Called);
      const called = world.get(monster, Called) ?? { followers: 0, hasPinched: true };
      const living = look.summons(monster).filter((one) => world.has(one, Follower));

      if (called.followers === 0 || living.length < followers.min) {
        const count = Math.min(followers.count - living.length, followers.perLife - called.followers);
        called.followers += count;
        call(context, monster, followers.tids, count, true);
      }
      if (pinchTid && !called.hasPinched && look.health(monster) < PINCH_HEALTH) {
        called.hasPinched = true;
        call(context, monster, [pinchTid], 1, false);
      }
      for (const follower of living) {
        if (look.isIdle(follower) && look.distance(follower, monster) > STRAYED)
          act.moveTo(follower, random.near(monster, DISTANCE));
        if (look.health(follower) < 1 && !look.isFighting(monster) && !look.isReturning(monster))
          shareOpponents(context, follower, monster);
      }
    }
  },
});
