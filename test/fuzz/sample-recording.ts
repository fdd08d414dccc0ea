import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import * as assert from 'uvu/assert';
import { Meter } from '../../src/ecs/meter.ts';
import { createZoneCodec } from '../../src/protocols/aupacket/adapter/index.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { TradeOp } from '../../src/protocols/aupacket/codec/layouts/trade.ts';
import { LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { Zone } from '../../src/roles/zone/zone.ts';
import { compile } from '../../src/scripting/loader/compile.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { characterRules } from '../../systems/session/character-rules.ts';
import { tempFolder } from '../support/folders.ts';
import { KNIGHT, starter } from '../support/stepped-shard.ts';
import { newsOf, TIES } from './sample-news.ts';

const GRUB = 450;
const POTION = 190;

/** Few monsters, because every case builds the world anew. */
export const content = { ...starter, spawnPoints: starter.spawnPoints.slice(0, 2) };

const SCRIPT = `import { defineSystem } from 'aushard';
export default defineSystem({ name: 'crier', run: ({ act }) => act.announce('hear ye') });`;

const ordersFor = (place) => [
  { kind: 'announce', text: 'hello' },
  { kind: 'saveEveryone' },
  { kind: 'setRate', rate: 'exp', value: 2 },
  { kind: 'setSavedStates', states: [['system bell', '{"rung":1}']] },
  { kind: 'tell', lines: ['psst'] },
  { kind: 'moveTo', place },
  { kind: 'moveToPlayer', otherId: 2 },
  { kind: 'mute', ms: 60_000 },
  { kind: 'setInvincible', isOn: true },
  { kind: 'setSpeed', factor: 2 },
  { kind: 'give', gift: { tid: POTION, count: 3 } },
  { kind: 'spawn', monster: GRUB, count: 2 },
  { kind: 'setGold', gold: 500 },
  { kind: 'learn', tid: 4, level: 1 },
  { kind: 'despawn' },
  { kind: 'kill' },
  { kind: 'setLevel', level: 5 },
];

/** A few ticks with every kind of entry, as the real recorder writes them. */
export async function recordSample() {
  const folder = tempFolder();
  const [file, script] = [join(folder, 'sample.rec'), join(folder, 'crier.ts')];
  const log = pino({ level: 'silent' });
  const limits = { 'limits.players': 2, 'limits.connections': 10, 'limits.ground_items': 20, 'limits.summons': 20 };
  const settings = resolveSettings({ 'world.seed': 1, 'behaviours.timeout_ms': 60_000, ...limits });
  const journal = new Recorder(file, [], log);
  const realm = { checkpoint: async () => ({ status: 'saved' }), social() {}, playerCommand: async () => [] };
  const meter = new Meter();
  const zone = new Zone({
    content,
    settings,
    epoch: 1,
    codecs: [createZoneCodec],
    realm,
    gateway() {},
    meter,
    log,
    journal,
  });
  const send = (seat, name, fields) =>
    zone.receive({ kind: 'packet', seat, bytes: encodePacket(LAYOUTS[name], fields) });

  writeFileSync(script, SCRIPT);
  zone.receive({ kind: 'scripts', changes: [(await compile(script, 0)).change] });
  let itemsMade = 0;
  const rules = characterRules(content, settings);
  const { looks, state } = rules.create({ tid: KNIGHT, face: 0, hair: 0 }, () => `1.${++itemsMade}`);
  // The last is in some other zone.
  const profiles = ['Ann', 'Bob', 'Cat'].map((name, seat) => ({
    ...looks,
    id: seat + 1,
    name,
    account: name,
    slot: 0,
  }));
  for (const [seat, profile] of profiles.slice(0, 2).entries()) {
    const route = { seat, dialect: 0, takesAddOns: seat === 0, reconnectKey: 7 };
    zone.receive({ kind: 'admit', admission: { profile, state, epoch: 1, gmLevel: 0, mutedMs: 0, route, ties: TIES } });
  }
  zone.tick();
  for (const seat of [0, 1]) send(seat, 'charManager', { op: ManagerOp.mapLoaded });
  zone.tick();
  for (const news of newsOf(profiles.map((profile) => rules.describe(profile, state))))
    void zone.order({ kind: 'news', playerIds: [1, 2], news });
  // Until each has seen the other.
  for (let tick = 0; tick < 10; tick++) zone.tick();
  send(0, 'trade', { op: TradeOp.ask, otherCid: 2 });
  send(1, 'trade', { op: TradeOp.accept });
  zone.tick();
  assert.is(zone.world.components.Trader.traders.size, 2);
  const nearby = { ...state.position, x: state.position.x + 500 };
  send(0, 'move', { destination: nearby });
  send(1, 'chat', { op: 0, message: 'hello' });
  zone.submit({ kind: 'teleport', playerId: 2, to: nearby });
  zone.tick();
  for (const order of ordersFor(nearby)) void zone.order({ playerId: 1, ...order });
  zone.tick();
  zone.receive({ kind: 'scripts', changes: [{ kind: 'removed', path: script }] });
  journal.scriptTimedOut('crier', 0);
  void zone.order({ kind: 'news', playerIds: [1], news: { kind: 'party' } });
  zone.receive({ kind: 'hangUp', seat: 0, isDropped: true });
  zone.takeOver(1, { seat: 2, dialect: 0, takesAddOns: false, reconnectKey: 8, isResuming: true }, '');
  zone.receive({ kind: 'hangUp', seat: 1 });
  zone.tick();
  zone.tick();
  journal.finish(zone.world);
  return readFileSync(file);
}
