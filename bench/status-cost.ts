// What 50,000 running statuses cost a tick. Run it with `node dist/bench/status-cost.js`.

import { quantile } from 'simple-statistics';
import { Random } from '../src/base/random.ts';
import { Meter } from '../src/ecs/meter.ts';
import { schedule } from '../src/engine/schedule.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import type { Effect } from '../src/tables/effects.ts';
import { noDamage } from '../src/tables/effects.ts';
import { createGameWorld, SYSTEMS } from '../systems/index.ts';
import { populate } from '../systems/spawning/populate.ts';
import { statusesOf } from '../systems/stats/stats.ts';
import { addStatus } from '../systems/statuses/statuses.ts';
import { buildScenario } from './scenarios.ts';

const STATUSES = 50_000;
const PER_BEARER = 5;
const WARM_UP_TICKS = 600;
const TICKS = 1_200;

const DAMAGE = noDamage().with(0, 1);

function measure(periodicShare: number): string {
  const monsters = STATUSES / PER_BEARER;
  const { content } = buildScenario({ scenario: 'crowd', players: 0, monsters }, new Random(1));
  const world = createGameWorld({ content, settings: resolveSettings({ 'world.seed': 1 }), epoch: 1 });
  populate(world);
  const effects = Array.from({ length: PER_BEARER }, (_, index): Effect => {
    const overTime = index < periodicShare * PER_BEARER && { periodMs: 1_000, damage: DAMAGE };
    return { key: `${index}`, name: `${index}`, points: { defence: 1 }, percent: { speed: -5 }, ...overTime };
  });
  const give = (bearer: number, effect: Effect): unknown =>
    addStatus(world, bearer, { effect, forMs: world.random.between(10_000, 60_000) });
  const bearers = [...world.entityById.values()];

  const meter = new Meter();
  const tick = schedule(SYSTEMS, meter);
  const times: number[] = [];
  for (let done = 0; done < WARM_UP_TICKS + TICKS; done++) {
    const startedAt = performance.now();
    tick(world);
    // Each one that has ended is given again, so that as many always run.
    const { events, subjects, length } = world.events;
    for (let index = 0; index < length; index++) {
      const event = events[index];
      if (event.kind === 'statusRemoved') give(subjects.items[index], event.status.effect);
    }
    if (done >= WARM_UP_TICKS) times.push(performance.now() - startedAt);
    // A share in each of the first ticks, so that their beats are spread out.
    if (done < 20)
      for (const bearer of bearers) if (bearer % 20 === done) for (const effect of effects) give(bearer, effect);
  }

  const running = bearers.reduce((sum, bearer) => sum + statusesOf(world, bearer).length, 0);
  const [p50, p99] = [0.5, 0.99].map((share) => quantile(times, share).toFixed(2));
  return `${running} statuses, ${100 * periodicShare}% dealing damage each second: tick p50 ${p50} ms, p99 ${p99} ms`;
}

for (const share of [0, 0.2, 1]) console.log(measure(share));
