import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { Arena, at } from '../support/arena.ts';

test('R-VIEW-5: however turns are dealt, nobody waits over 400 ms for a scan, and no tick has them all', () => {
  const [arena, random] = [new Arena({ settings: { 'limits.players': 64 } }), new Random(1)];
  const players = Array.from({ length: 64 }, () => arena.join(at(0)));
  const { scannedAt } = arena.world.aoi;
  for (let tick = 0; tick < 200; tick++) {
    const to = at(random.whole(-50_000, 50_000), random.whole(-50_000, 50_000));
    if (tick > 70) arena.world.commands.push({ kind: 'teleport', playerId: players[tick % 64].id, to });
    arena.step();
    const waits = players.map(({ entity }) => arena.world.tick - scannedAt[entity]);
    assert.ok(Math.max(...waits) < 8, `tick ${tick}`);
    assert.ok(waits.filter((wait) => wait === 0).length <= 16, `tick ${tick}`);
  }
});

test.run();
