import { join } from 'node:path';
import iconv from 'iconv-lite';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { teleport } from '../../src/protocols/aupacket/codec/layouts/teleport.ts';
import { loadContent } from '../../src/tables/load.ts';
import { toHex } from '../support/bytes.ts';
import { json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { createGm, play } from '../support/socket-player.ts';

test.after.each(killShards);

const ANCHORVILLE = 132_646_586;
const ROUND_TRIP = 213;

needsReference(test, 'tables')('every dialect uses the game’s own portals and scrolls, and that replays', async () => {
  const folder = referencePath('tables');
  const { portals } = loadContent([folder]).content;
  const named = (label) => [...portals.values()].find((portal) => portal.label === label);
  const [home, scouters, tullan] = [portals.get(ANCHORVILLE), named('Scouter Site'), named('Tullan City')];
  const [data, recording] = [tempFolder(), join(tempFolder(), 'travel.rec')];
  await createGm(data, 'Banker');
  const settings = ['world.tick_ms=10', 'auth.argon2_memory_kib=64'].flatMap((pair) => ['--set', pair]);
  const shard = await startShardProcess(data, ['--content', folder, '--record', recording, ...settings]);
  const banker = await play(shard.address, 'Banker');
  const eventOf = ({ id }) => ({ kind: 1, sourceId: id, function: 8 });
  let lastRequest;

  async function journey(name: string, address: string, options) {
    const player = await play(address, name, options);
    const { model, channel } = player;
    const { cid } = model;
    const here = () => model.positionOf(model.self);
    async function open(portal) {
      const answer = channel.next('teleport', () => true);
      channel.send(teleport, { op: 4, event: eventOf(portal), cid });
      assert.equal(await answer, { op: 5, event: eventOf(portal), cid });
    }
    /** Returns the packets about the player and the portal, in order. */
    async function travel(start, end) {
      const answers = channel.collect(({ name, fields }) => name === 'teleport' && fields.op !== 1);
      // Clients leave whatever was in memory after the name's zero.
      const pointName = Buffer.concat([iconv.encode(end.name, 'cp949'), Buffer.of(0, 0xff)]);
      lastRequest = channel.encode(teleport, { op: 0, event: eventOf(start), cid, pointName });
      channel.sendPacket(lastRequest);
      const own = (await answers).filter(({ fields }) => fields.cid === cid);
      return own.map(({ name, fields }) => `${name} ${fields.money ?? fields.op ?? ''}`.trim());
    }
    const trip = (gold) => [`character ${gold}`, 'teleport 1', 'move', 'character 1', 'teleport 8'];

    await open(home);
    assert.equal(await travel(home, scouters), ['teleport 2']);
    await banker.talk.command(`/money 600 ${name}`);
    await banker.talk.command(`/create ${name} ${ROUND_TRIP}`);
    await player.until(() => model.inventory().some(({ tid }) => tid === ROUND_TRIP));
    assert.equal(await travel(home, scouters), trip(500));
    assert.ok(groundDistance(here(), scouters.position) <= scouters.maxRadius + 1);
    await open(scouters);
    assert.equal(await travel(scouters, home), trip(0));
    await open(home);
    assert.equal(await travel(home, tullan), trip(0));

    const inTullan = here();
    player.bag.use(model.inventory().find(({ tid }) => tid === ROUND_TRIP).iid);
    await player.until(() => model.canReturn && groundDistance(here(), home.position) < 5_000);
    await player.close();
    const again = await play(address, name, options);
    assert.ok(again.model.canReturn);
    again.bag.useReturn();
    await again.until(() => !again.model.canReturn && groundDistance(again.model.self.lastMove.to, inTullan) === 0);
    assert.equal([model.contradictions, again.model.contradictions], [[], []]);
    await again.close();
  }
  await Promise.all([
    journey('Wide', shard.address, {}),
    journey('Tess', shard.address, { bits: 32 }),
    journey('Webb', shard.webAddress, { software: 'a test' }),
  ]);
  await banker.close();
  assert.is(await shard.stop(), 0);

  assert.is((await json('replay', recording, '--content', folder)).matches, true);
  const fares = (await json('history', 'Tess', '--data', data)).filter(({ cause }) => cause === 'fare');
  assert.equal(fares.map(({ change }) => change).sort(), [-100, -500]);
  const [{ name, fields }] = await json('inspect', '--protocol', 'aupacket', '--hex', toHex(lastRequest));
  assert.equal([name, fields.event], ['teleport', eventOf(home)]);
});

test.run();
