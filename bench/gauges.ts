// The world statistics that every benchmark reports.

import { query } from 'bitecs';
import { UserError } from '../src/base/errors.ts';
import { describeScriptProblem } from '../src/contracts/scripts.ts';
import { peakRssMb } from '../src/deploy/heap.ts';
import { isMonster } from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';
import type { Zone } from '../src/roles/zone/zone.ts';
import { type Report, rounded } from './report.ts';

/** How many players' views are sampled in a tick. Sampling in rotation keeps each tick's cost small. */
const VIEWS_PER_TICK = 20;

/** Collects statistics from a world during the measured ticks. */
export class Gauges {
  private readonly world: World;
  private readonly before: World['counts'];
  private readonly seen = { aoi: 0, players: 0, monsters: 0 };
  private playerTicks = 0;

  constructor(world: World) {
    this.world = world;
    this.before = { ...world.counts };
  }

  get playerSeconds(): number {
    return (this.playerTicks * this.world.tickMs) / 1_000;
  }

  afterTick(): void {
    const { seen, world } = this;
    const { Player } = world.components;
    const { nonPlayers, players } = world.aoi;
    const everyone = query(world, [Player]);
    this.playerTicks += world.names.size;
    for (let look = 0; look < Math.min(VIEWS_PER_TICK, everyone.length); look++) {
      const player = everyone[seen.aoi++ % everyone.length];
      seen.players += players.seen.length[player];
      for (let index = 0; index < nonPlayers.seen.length[player]; index++) {
        if (isMonster(world, nonPlayers.seen.at(player, index))) seen.monsters++;
      }
    }
  }

  read(bytesSent: number): Omit<Report, 'scenario' | 'players' | 'monsters' | 'ticks' | 'seed' | 'tickMs' | 'systems'> {
    const { before, seen, world } = this;
    const aoi = Math.max(1, seen.aoi);
    return {
      budgetMs: world.tickMs,
      inView: { players: rounded(seen.players / aoi), monsters: rounded(seen.monsters / aoi) },
      hits: world.counts.hits - before.hits,
      kills: world.counts.kills - before.kills,
      bytesPerPlayerSecond: this.playerTicks > 0 ? Math.round(bytesSent / this.playerSeconds) : 0,
      rssMb: peakRssMb(),
    };
  }
}

/** A script that failed to run would appear to cost nothing, so the benchmark refuses to go on. */
export function checkScripts({ scripts }: Zone): void {
  const [failure] = scripts.failures();
  if (failure) throw new UserError(describeScriptProblem(failure));
}
