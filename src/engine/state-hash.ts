import { createHash } from 'node:crypto';
import { query } from 'bitecs';
import type { World } from './world.ts';

/** Equal for two worlds that had the same seed, tables and commands. */
export function stateHash(world: World): string {
  const { Inventory, Monster, Player, ...others } = world.components;
  const { seat: _seat, ...player } = Player;
  const hash = createHash('sha256').update(`${world.tick}`).update(world.random.state);
  for (const store of [...Object.values(others), Inventory, Monster, player]) {
    for (const column of Object.values(store)) if (ArrayBuffer.isView(column)) hash.update(column as Uint8Array);
  }
  for (const timer of Object.values(world.timers)) hash.update(timer.dueAt);
  hash.update(world.views.watchers.length);
  hash.update(JSON.stringify(Monster.threat.filter(Boolean)));
  for (const entity of query(world, [Player])) {
    // Without stored ids, which differ from one start to the next by design.
    hash.update(JSON.stringify(Inventory.items[entity], ['tid', 'count', 'worn', 'slot', 'liveId']));
  }
  return hash.digest('hex').slice(0, 16);
}
