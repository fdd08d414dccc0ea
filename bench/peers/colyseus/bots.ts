// The process of bots. All join and click through Colyseus's SDK; a sample decodes, and the rest only count bytes.
import { Client, type Room } from '@colyseus/sdk';
import { Random } from '../../../src/base/random.ts';
import type { Style } from '../workload.ts';
import { answerParent, setupFromParent } from './child.ts';
import { CLICK, encodeClick } from './click.ts';
import { isInside, type Spot, Walker } from './walker.ts';
import { type Sight, watchMessages, watchState } from './watch.ts';

const WATCHING_BOTS = 50;
const JOINS_AT_ONCE = 25;

export interface BotSetup {
  readonly style: Style;
  readonly port: number;
  readonly roomId: string;
  readonly players: number;
  readonly halfSide: number;
}

export interface BotCounters {
  readonly bytes: number;
  readonly dropped: number;
  /** Averaged over the bots that decode. */
  readonly meanInView: number;
  readonly meanHeard: number;
}

const { style, port, roomId, players, halfSide } = setupFromParent<BotSetup>();
const client = new Client(`ws://127.0.0.1:${port}`);
const random = new Random(1);
const sights: Sight[] = [];
let bytes = 0;
let dropped = 0;

async function join(start: Spot): Promise<void> {
  const room = await client.joinById(roomId, start);
  room.reconnection.enabled = false;
  room.onLeave(() => dropped++);

  const watches = sights.length < WATCHING_BOTS;
  if (watches) sights.push(style === 'messages' ? watchMessages(room) : watchState(room));
  const { events } = room.connection;
  const decode = watches ? events.onmessage : undefined;
  events.onmessage = (event: MessageEvent<ArrayBuffer>) => {
    bytes += event.data.byteLength;
    decode?.(event);
  };
  clickAfter(random.below(2_000), room, new Walker(start));
}

function clickAfter(delayMs: number, room: Room, walker: Walker): void {
  setTimeout(() => {
    walker.walk(delayMs);
    const destination = destinationFrom(walker);
    walker.headFor(destination);
    room.sendBytes(CLICK, encodeClick(destination));
    clickAfter(random.between(1_000, 2_000), room, walker);
  }, delayMs);
}

function destinationFrom(here: Spot): Spot {
  const bearing = random.between(0, 2 * Math.PI);
  const reach = random.between(600, 2_400);
  const there = { x: here.x + reach * Math.cos(bearing), z: here.z + reach * Math.sin(bearing) };
  return isInside(there, halfSide) ? there : destinationFrom(here);
}

// Drawn before any click, so that every style starts from the same places.
const anywhere = (): number => random.between(-halfSide, halfSide);
const starts = Array.from({ length: players }, () => ({ x: anywhere(), z: anywhere() }));
while (starts.length > 0) await Promise.all(starts.splice(0, JOINS_AT_ONCE).map(join));

answerParent<BotCounters>(() => {
  const heard = sights.flatMap((sight) => [...sight.values()]);
  const meanHeard = heard.filter(Boolean).length / sights.length;
  return { bytes, dropped, meanInView: heard.length / sights.length, meanHeard };
});
