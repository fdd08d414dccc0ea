import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BORDER_X, EAST, MARGIN, needsNats, newCluster, teleport, WEST } from '../support/cluster.ts';
import { eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { tapNats } from '../support/nats-tap.ts';
import { hear } from '../support/socket-player.ts';
import { paced } from './hoppers.ts';

let shared: Promise<any> | undefined;

/** The tap is before the western zone, and the warden is in the east. */
async function start() {
  const cluster = await newCluster({ set: ['move', 'money', 'summon', 'kick'].map((name) => `gm.${name}=0`) });
  const tap = await tapNats(cluster.port);
  const [realm, gateway, otherData] = await Promise.all([
    cluster.start('realm'),
    cluster.start('gateway'),
    dataOfAnotherShard(cluster),
    cluster.start('zone', ['--zone', 'west'], tap.url),
    cluster.start('zone', ['--zone', 'east']),
  ]);
  await cluster.untilHealthy(gateway);
  const warden = await cluster.play(gateway, 'warden');
  await teleport(warden, EAST);
  const gatewayId = (await realm.logged(({ msg }) => msg === 'a gateway is up')).gateway;
  const isFromGateway = (subject: string) => subject.endsWith(`.${gatewayId}.line`);
  return { cluster, tap, realm, gateway, warden, otherData, isFromGateway };
}

/** Its one character has the same id as the warden. */
async function dataOfAnotherShard(cluster) {
  const data = tempFolder();
  const shard = await startShardProcess(data, ['--set', 'auth.argon2_memory_kib=8']);
  await cluster.play(shard, 'stranger');
  await shard.stop();
  return data;
}

const it = (name: string, body) => needsNats(test)(name, async () => body(await (shared ??= start())));
test.after(async () => {
  await (await shared)?.cluster.end();
  killShards();
});

it('R-ZONE-3: a request for the character screen is answered, though it comes as the player departs', async ({
  cluster,
  gateway,
  warden,
  tap,
  isFromGateway,
}) => {
  const player = await cluster.play(gateway, 'returner');
  // The request is kept from the zone until it comes in one message with the answer to `hold`.
  tap.drops = (subject, payload) =>
    isFromGateway(subject) && !(payload.includes('packets') && payload.includes('answer'));
  const returning = player.returnToLobby();
  await eventually(() => tap.dropped);
  warden.talk.say('/summon returner');
  assert.type(await returning.finally(() => (tap.drops = () => false)), 'number');
});

it('R-ZONE-7: one who is kicked between zones is told why', async ({
  cluster,
  gateway,
  warden,
  tap,
  isFromGateway,
}) => {
  const player = await cluster.play(gateway, 'rowdy');
  let isHeld = false;
  tap.drops = (subject, payload) => isFromGateway(subject) && (isHeld ||= payload.includes('answer'));
  warden.talk.say('/summon rowdy');
  await eventually(() => isHeld);
  warden.talk.say('/kick rowdy too loud');
  await player.channel.closed;
  tap.drops = () => false;
  assert.match(player.model.chat.map(({ text }) => text).join('\n'), 'disconnected by a GM: too loud');
});

it('R-ZONE-4: one who was turned back while the realm was paused gets its news afterwards', async ({
  cluster,
  gateway,
  realm,
}) => {
  const player = await cluster.play(gateway, 'walker');
  const z = WEST.z + 40_000;
  await player.talk.command(`/move ${BORDER_X + MARGIN - 10},${z}`);
  realm.signal('SIGSTOP');
  player.moveTo({ x: BORDER_X + MARGIN + 100, y: 0, z });
  await hear(player, 'cannot be reached').finally(() => realm.signal('SIGCONT'));
  // Once the realm has obeyed this, it has been through all that the zone sent before.
  await eventually(async () => {
    await paced(player.talk.command('/money 1'));
    return player.model.self.gold === 1;
  });
  assert.is(await player.talk.command('/money 2'), 'walker has 2 gold.');
});

it("a second realm is refused, and one with other data gives nobody a stranger's character", async ({
  cluster,
  realm,
  warden,
  otherData,
}) => {
  const second = cluster.begin('realm', ['--data', otherData]);
  await eventually(() => second.errors.length);
  assert.match(second.errors[0], new RegExp(`the realm \\(process ${realm.pid} on .*\\) is running already`));
  assert.is(await second.exited, 1);

  let isClosed = false;
  void warden.channel.closed.then(() => (isClosed = true));
  await realm.stop();
  await cluster.start('realm', ['--data', otherData]);
  await eventually(() => isClosed);
  assert.not.ok(warden.model.chat.some(({ text }) => text.includes('back in play')));
});

test.run();
