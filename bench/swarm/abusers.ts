// The swarm's optional third process: clients that repeat each kind of abuse while the bots play.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { LoginClient } from '../../src/client/login-client.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { KEEPALIVE_MS } from '../../src/client/world-client.ts';
import { ItemOp, item } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { charManager, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { enter, type Player } from './enter.ts';
import { type Abuse, PASSWORD, type Plan, STORM_SIZE, stormAccountOf } from './plan.ts';
import { serve } from './subprocess.ts';

const SILENT_SOCKETS = 1_000;
const FLOOD = { packets: 200, everyMs: 10 };
const PAUSE_MS = 100;
/** The last sign-in of a storm waits for every earlier password hash. */
const STORM_TIMEOUT_MS = 300_000;
const FRAME_OF_4_GB = Uint8Array.of(0xb1, 0xff, 0xff, 0xff, 0xff);
/** With reserved bits set, and an opcode that does not exist. */
const BROKEN_WEBSOCKET_FRAME = Uint8Array.of(0xff, 0x80, 0, 0, 0, 0);

/** Each function makes one attempt. It resolves when the shard has disconnected it, or has answered a whole storm. */
const ATTEMPTS: Readonly<Record<Abuse, (plan: Plan) => Promise<unknown>>> = {
  storm: (plan) => Promise.all(Array.from({ length: STORM_SIZE }, (_, index) => signIn(plan, index))),

  'stop-reading': (plan) =>
    asPlayer(plan, plan.spareNames[0], KEEPALIVE_MS, ({ channel, connection }) => {
      connection.stopReading();
      channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
    }),

  flood: (plan) =>
    asPlayer(plan, plan.spareNames[1], FLOOD.everyMs, ({ channel }) => {
      for (let iid = 1; iid <= FLOOD.packets; iid++) channel.send(item, { op: ItemOp.pickUp, iid });
    }),

  'huge-frame': ({ ports }) => untilClosed(connect(ports.world, '127.0.0.1'), FRAME_OF_4_GB),

  silence({ ports }) {
    const all = Object.values(ports);
    const open = (index: number): Socket => connect(all[index % all.length], '127.0.0.1');
    return Promise.all(Array.from({ length: SILENT_SOCKETS }, (_, index) => untilClosed(open(index))));
  },

  async 'broken-websocket'({ ports }) {
    const webSocket = new WebSocket(`ws://127.0.0.1:${ports.http}/ws/world`);
    const [[{ socket }]] = await Promise.all([once(webSocket, 'upgrade'), once(webSocket, 'open')]);
    await untilClosed(socket as Socket, BROKEN_WEBSOCKET_FRAME);
  },
};

function untilClosed(socket: Socket, bytes?: Uint8Array): Promise<unknown> {
  socket.on('error', () => {}).resume();
  if (bytes) socket.write(bytes);
  return new Promise((resolve) => socket.on('close', resolve));
}

/** Every second client disconnects as soon as it has sent its password. */
async function signIn({ frameKey, ports }: Plan, index: number): Promise<void> {
  const options = { dial: dialTcp, frameKey, timeoutMs: STORM_TIMEOUT_MS };
  const lobby = await LoginClient.connect(`127.0.0.1:${ports.login}`, options);
  if (index % 2 === 1) lobby.channel.listeners.add(() => setImmediate(() => void lobby.close()));
  await lobby.signIn(stormAccountOf(index), PASSWORD).catch((error: unknown) => {
    if (index % 2 === 0) throw error;
  });
  await lobby.close();
}

async function asPlayer(plan: Plan, name: string, everyMs: number, act: (player: Player) => void): Promise<void> {
  const player = await enter({ ...plan, loginAddress: `127.0.0.1:${plan.ports.login}` }, name);
  player.connection.discardInput();
  player.channel.send(charManager, { op: ManagerOp.mapLoaded, cid: player.cid });
  const timer = setInterval(act, everyMs, player);
  act(player);
  await player.channel.closed;
  clearInterval(timer);
}

const ended: Partial<Record<Abuse, number>> = {};
const failures = new Set<string>();

async function repeatAbuse(abuse: Abuse, plan: Plan): Promise<void> {
  for (let count = 0; ; await delay(PAUSE_MS)) {
    ended[abuse] = count;
    await ATTEMPTS[abuse](plan).then(
      () => count++,
      ({ message }: Error) => failures.add(`an attempt at ${abuse} failed: ${message}`),
    );
  }
}

const services = {
  begin({ plan, abuse }: { plan: Plan; abuse: readonly Abuse[] }): void {
    for (const kind of abuse) void repeatAbuse(kind, plan);
  },

  finish(): { abusesEnded: typeof ended; warnings: string[] } {
    const unfinished = Object.entries(ended).filter(([, count]) => count === 0);
    const warnings = unfinished.map(([abuse]) => `the first attempt at ${abuse} had not ended; raise --seconds`);
    return { abusesEnded: ended, warnings: [...failures, ...warnings] };
  },
};

export type AbuserServices = typeof services;

serve(services);
