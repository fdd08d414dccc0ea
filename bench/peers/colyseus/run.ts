import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KEEPALIVE_MS } from '../../../src/client/world-client.ts';
import { SETTINGS } from '../../../src/settings/schema.ts';
import { fieldSide } from '../../scenarios.ts';
import { isBusy, isLate, type Run } from '../figures.ts';
import { type Style, TICKS_PER_SECOND, type Workload } from '../workload.ts';
import type { BotCounters, BotSetup } from './bots.ts';
import { Child, pinnableCores, type Usage } from './child.ts';
import type { ServerCounters, ServerSetup } from './server.ts';

const WARM_UP_MS = 10_000;
/** The target is 25 to 30. The margin allows for sampling: a bot at the square's edge sees half as many players. */
const MIN_IN_VIEW = 22;
const MAX_IN_VIEW = 33;
/** Below 1, because players who have just come into view may not have clicked since. */
const MIN_SHARE_HEARD = 0.8;

type Window<Counters> = readonly [start: Counters & Usage, end: Counters & Usage];

export async function runColyseus(style: Style, workload: Workload): Promise<Run> {
  const { players, seconds, flushTicks } = workload;
  const halfSide = fieldSide(players) / 2;
  const viewRadius = SETTINGS['world.view_radius'].fallback;
  const cores = pinnableCores();

  const serverSetup: ServerSetup = { style, pingMs: KEEPALIVE_MS, halfSide, viewRadius, flushTicks };
  const server = new Child<ServerCounters>(join(import.meta.dirname, 'server.ts'), serverSetup, cores.at(-1));
  let bots: Child<BotCounters> | undefined;
  try {
    const { port, roomId } = await server.next();
    const botSetup: BotSetup = { style, port, roomId, players, halfSide };
    // Without Node's own WebSocket, the SDK uses `ws`.
    bots = new Child(join(import.meta.dirname, 'bots.ts'), botSetup, cores.at(0), ['--no-experimental-websocket']);
    await bots.next();
    await sleep(WARM_UP_MS);
    const [serverAtStart, botsAtStart] = await Promise.all([server.read(), bots.read()]);
    await sleep(seconds * 1_000);
    const [serverAtEnd, botsAtEnd] = await Promise.all([server.read(), bots.read()]);

    const fault = faultOf(players, serverAtEnd, botsAtEnd);
    if (fault) throw new Error(`The run of Colyseus in the ${style} style does not count: ${fault}.`);
    return summarise(style, workload, [serverAtStart, serverAtEnd], [botsAtStart, botsAtEnd]);
  } finally {
    await bots?.stop();
    await server.stop();
  }
}

function faultOf(players: number, server: ServerCounters, bots: BotCounters): string | undefined {
  const dropped = Math.max(bots.dropped, players - server.players);
  if (dropped > 0) return `${dropped} players were dropped`;
  if (server.refusedClicks > 0) return `the server refused ${server.refusedClicks} clicks`;
  if (bots.meanInView < MIN_IN_VIEW || bots.meanInView > MAX_IN_VIEW)
    return `the watching bots see ${bots.meanInView.toFixed(1)} others, not 25 to 30`;
  if (bots.meanHeard < bots.meanInView * MIN_SHARE_HEARD)
    return `the watching bots heard only ${bots.meanHeard.toFixed(1)} of ${bots.meanInView.toFixed(1)} others move`;
  return undefined;
}

function summarise(style: Style, workload: Workload, server: Window<ServerCounters>, bots: Window<BotCounters>): Run {
  const [, atEnd] = server;
  const cpuMsPerSecond = perSecond(server, ({ cpuMs }) => cpuMs);
  const flushRate = perSecond(server, ({ flushes }) => flushes);
  const wantedFlushRate = TICKS_PER_SECOND / workload.flushTicks;

  const warnings: string[] = [];
  // Colyseus catches up on late ticks but not on late patches, so its tick rate alone can hide saturation.
  if (isLate(flushRate, wantedFlushRate))
    warnings.push(
      `it flushed ${flushRate.toFixed(1)} times a second, not ${wantedFlushRate.toFixed(1)}, ` +
        'so its CPU figure understates the cost',
    );
  if (isBusy(perSecond(bots, ({ cpuMs }) => cpuMs) / 1_000)) warnings.push('the bots were saturated');

  return {
    contender: style,
    figures: {
      serverCpuMsPerPlayerSecond: cpuMsPerSecond / workload.players,
      bytesPerPlayerSecond: perSecond(bots, ({ bytes }) => bytes) / workload.players,
      playersInView: atEnd.meanInView,
      rssMb: atEnd.peakRssMb,
      ticksPerSecond: perSecond(server, ({ ticks }) => ticks),
      coreShare: cpuMsPerSecond / 1_000,
    },
    warnings,
  };
}

function perSecond<Counters>([start, end]: Window<Counters>, counter: (reading: Counters & Usage) => number): number {
  return ((counter(end) - counter(start)) * 1_000) / (end.atMs - start.atMs);
}
