// Players of all four protocols behind one face, in the world's units.
import * as assert from 'uvu/assert';
import { SCALE } from '../../src/protocols/dfc/adapter/places.ts';
import { UNITS } from '../../src/protocols/ffxiv1/adapter/mapping.ts';
import { addressesOf } from './command-line.ts';
import { playDfc } from './dfc.ts';
import { FFXIV1_PORTS, playFfxiv1 } from './ffxiv1.ts';
import { play } from './socket-player.ts';

type Spot = { x: number; z: number };

export interface Visitor {
  name: string;
  /** Where its client shows that player, if it does. */
  sees(name: string): Spot | undefined;
  /** What players have said, as `Name: text`. */
  lines(): string[];
  goTo(spot: Spot): void;
  say(text: string): void;
  until(check: () => unknown): Promise<unknown>;
  close(): Promise<unknown>;
  comeBack(): Promise<Visitor>;
}

export const OTHER_PORTS = Object.keys({ 'dfc.port': 0, ...FFXIV1_PORTS }).map((key) => `${key}=0`);

/** A clip rounds to 2 units, and FFXIV's floats are nearly as coarse. */
export const isNear = (a: Spot | undefined, b: Spot) => a !== undefined && Math.hypot(a.x - b.x, a.z - b.z) < 2;

async function byAupacket(ports, name: string, bits: 32 | 64): Promise<Visitor> {
  const client = await play(addressesOf(ports).address, name, { bits });
  const { model } = client;
  return {
    name,
    sees(other) {
      assert.equal(model.contradictions, []);
      return [...model.characters.values()].find((seen) => seen.name === other)?.lastMove.to;
    },
    lines: () => model.chat.flatMap(({ from, text }) => (from ? `${from}: ${text}` : [])),
    goTo: (spot) => client.moveTo({ ...model.self.lastMove.to, ...spot }),
    say: (text) => client.talk.say(text),
    until: (check) => client.until(check),
    close: () => client.close(),
    comeBack: () => byAupacket(ports, name, bits),
  };
}

async function byDfc(ports, name: string): Promise<Visitor> {
  const client = await playDfc(addressesOf(ports).site, name);
  const { model } = client;
  return {
    name,
    sees(other) {
      const seen = model.find(other);
      return seen && { x: seen.x * SCALE, z: seen.y * SCALE };
    },
    lines: () => model.chat.flatMap((line) => (line.kind === 'line' ? `${line.sender}: ${line.text}` : [])),
    goTo: ({ x, z }) => client.step({ x: x / SCALE, y: z / SCALE }),
    say: (text) => client.say(text),
    until: (check) => client.until(check),
    close: () => client.close(),
    comeBack: () => byDfc(ports, name),
  };
}

async function byFfxiv1(ports, name: string): Promise<Visitor> {
  const client = await playFfxiv1(ports, name);
  const { model } = client;
  return {
    name,
    sees(other) {
      const pose = model.named(other)?.pose;
      return pose && { x: pose.x * UNITS, z: pose.z * UNITS };
    },
    lines: () => model.chat.flatMap(({ sender, text }) => (sender ? `${sender}: ${text}` : [])),
    goTo: ({ x, z }) => client.report({ x: x / UNITS, z: z / UNITS }),
    say: (text) => client.say(text),
    until: (check) => client.until(check),
    close: () => client.close(),
    comeBack: () => byFfxiv1(ports, name),
  };
}

export const allSee = (visitors: Visitor[], check: (visitor: Visitor) => unknown) =>
  Promise.all(visitors.map((visitor) => visitor.until(() => check(visitor))));

/** One of each, in the humans' village, once they all see each other. */
export async function gatherVisitors(ports) {
  const visitors = await Promise.all([
    byAupacket(ports, 'Wide', 64),
    byAupacket(ports, 'Narrow', 32),
    byDfc(ports, 'Runner'),
    byFfxiv1(ports, 'Fantasy'),
  ]);
  await allSee(visitors, ({ sees }) => visitors.every(({ name }) => sees(name)));
  return visitors;
}
