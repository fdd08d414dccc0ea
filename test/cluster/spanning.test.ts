import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAP_WORDS } from '../../src/contracts/inspector.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { clipsAt } from '../support/clips.ts';
import { EAST, isAt, needsNats, newCluster, teleport, WEST } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { createGm, hear } from '../support/socket-player.ts';

let shared: Promise<any> | undefined;

/** The warden is in the west, through one gateway. Everyone else goes east, through another. */
async function start() {
  const cluster = await newCluster({ set: ['gm.move=0', 'gm.kill=0'] });
  await createGm(cluster.data, 'warden');
  const [roles, second] = await Promise.all([cluster.startAll(), cluster.start('gateway')]);
  const warden = await cluster.play(roles.gateway, 'warden', { software: 'test 1' });
  async function eastern(name: string) {
    const player = await cluster.play({ address: second.webAddress }, name, { software: 'test 1' });
    await teleport(player, EAST);
    return player;
  }
  return { cluster, ...roles, second, warden, eastern };
}

const it = (name: string, body) =>
  needsNats(test)(`R-ZONE-7: ${name}`, async () => {
    shared ??= start();
    await body(await shared);
    assert.equal((await shared).warden.model.contradictions, []);
  });
test.after(async () => (await shared)?.cluster.end());

it('whispers and announcements cross zones, and so do their refusals', async ({ warden, eastern }) => {
  const ann = await eastern('ann');
  warden.talk.whisper('ANN', 'over there');
  assert.is((await hear(ann, 'over there')).from, 'warden');
  assert.is((await hear(warden, 'over there')).to, 'ann');
  warden.talk.say('/announce hear ye');
  await Promise.all([hear(ann, 'hear ye'), hear(warden, 'hear ye')]);
  warden.talk.whisper('nobody', 'hello');
  await hear(warden, 'nobody');

  ann.talk.blockWhispers(true);
  await ann.until(() => ann.model.blocksWhispers);
  warden.talk.whisper('ann', 'again');
  await hear(warden, 'is blocking whispers');
  assert.not.ok(ann.model.chat.some(({ text }) => text === 'again'));
});

it("a party forms across zones, shows its members' health, and follows them over borders", async ({
  warden,
  eastern,
}) => {
  const bea = await eastern('bea');
  warden.party.invite('bea');
  await bea.until(() => bea.model.party.invitations.open.length);
  bea.party.accept('warden');
  for (const member of [warden, bea]) await member.until(() => member.model.party.seenMembers().length === 2);
  bea.party.say('to the party');
  await hear(warden, 'to the party');
  sendAddOn(bea, { requestId: 1, prefix: 'raid', channel: 3, payload: Uint8Array.of(7) });
  await warden.until(() => warden.model.addOns.some(({ prefix }) => prefix === 'raid'));

  const shown = () => warden.model.characters.get(bea.model.cid);
  bea.talk.say('/kill');
  await warden.until(() => shown().hp === 0);
  bea.resurrect();
  await warden.until(
    () => shown().hp > 0 && isAt(warden, WEST, 1, bea.model.cid) && warden.model.inventory(bea.model.cid).length,
  );
  await teleport(bea, EAST);
  await warden.until(() => warden.model.inventory(bea.model.cid).length === 0);
  assert.is(bea.model.party.seenMembers().length, 2);
  assert.equal(bea.model.contradictions, []);
  await bea.close();
  await warden.until(() => warden.model.party.id === 0 && !shown());
});

it('guilds and friends span zones, and a handover is no coming or going', async ({ warden, eastern }) => {
  const cat = await eastern('cat');
  warden.guild.create('Borderers', 'secret');
  await warden.until(() => warden.model.guild.name);
  warden.guild.invite('cat');
  await cat.until(() => cat.model.guild.invitations.open.length);
  cat.guild.join('Borderers');
  await warden.until(() => warden.model.guild.members.get('cat')?.isOnline);
  warden.friends.ask('cat');
  await cat.until(() => cat.model.friends.invitations.open.length);
  cat.friends.accept('warden');
  await warden.until(() => warden.model.friends.contacts.get('cat')?.isOnline);

  const heard = warden.channel.collect(({ fields }) => fields.message === 'back again');
  await teleport(cat, WEST);
  await warden.until(() => warden.model.characters.get(cat.model.cid)?.guildName === 'Borderers');
  await teleport(cat, EAST);
  cat.guild.say('back again');
  assert.not.ok((await heard).some(({ name }) => name === 'friend'));
  await cat.close();
  await warden.until(
    () => !warden.model.guild.members.get('cat').isOnline && !warden.model.friends.contacts.get('cat').isOnline,
  );
});

it('GM commands and bans reach the other zone', async ({ cluster, second, warden, eastern }) => {
  const dan = await eastern('dan');
  await warden.talk.command('/money 77 dan');
  await dan.until(() => dan.model.self.gold === 77);
  await warden.talk.command('/summon dan');
  await dan.until(() => isAt(dan, WEST) && dan.model.characters.has(warden.model.cid));
  await teleport(dan, EAST);
  await warden.talk.command('/goto dan');
  await warden.until(() => isAt(warden, EAST) && warden.model.characters.has(dan.model.cid));
  await teleport(warden, WEST);

  warden.talk.say('/ban dan 5 cheating');
  await dan.channel.closed;
  await hear(dan, 'cheating');
  assert.match(await cluster.play(second, 'dan').then(String, String), /refused/);
});

it('an account has one login, whichever gateway it comes through', async ({ cluster, gateway, warden, eastern }) => {
  const first = await eastern('eve');
  await warden.talk.command('/money 5 eve');
  const second = await eventually(() => cluster.play(gateway, 'eve').catch(() => undefined));
  await first.channel.closed;
  assert.is(second.model.self.gold, 5);
  assert.ok(isAt(second, EAST));
});

it('the console, the metrics and cluster status show every zone', async ({
  cluster,
  second,
  realm,
  west,
  east,
  eastern,
}) => {
  const fay = await eastern('fay');
  const session = await cluster.consoleOf(second, 'warden');
  const { rows, online } = await session.get('players');
  const zoneOf = (name) => rows.find((row) => row.name === name).zone;
  assert.equal([zoneOf('warden'), zoneOf('fay')], ['west', 'east']);
  assert.is((await session.get(`entity/${fay.model.cid}`)).name, 'fay');
  await session.command('/SetExp 3');
  assert.is((await session.get('status')).rates.exp, 3);

  const marks = (await (await session.request('map')).arrayBuffer()).byteLength / 4 / MAP_WORDS;
  assert.ok(marks >= 360 + 12 + online, `${marks} marks`);

  // Each zone reports its count now and then.
  await eventually(async () => (await cluster.metric(second, 'aushard_zone_players{zone="west"}')) === 1);
  await eventually(async () => (await cluster.metric(second, 'aushard_players')) === online);
  assert.ok((await cluster.metric(second, 'aushard_tick_seconds_count')) > 0);
  const status = await eventually(async () =>
    [await cluster.status()].find(({ zones }) => zones[1].players === online - 1),
  );
  assert.equal(
    [
      status.healthy,
      status.realm.pid,
      status.zones.map(({ name, owner }) => [name, owner.pid]),
      status.gateways.length,
    ],
    [
      true,
      realm.pid,
      [
        ['west', west.pid],
        ['east', east.pid],
      ],
      2,
    ],
  );
});

it('a clip follows a player over a border, and one of a place sees it leave', async ({
  cluster,
  second,
  warden,
  eastern,
}) => {
  const gil = await eastern('gil');
  const clips = clipsAt((await cluster.consoleOf(second, 'warden')).request);
  const [followed, place] = [await clips.ofPlayer('gil'), await clips.ofPlace(EAST)];
  gil.talk.say('in the east');
  await teleport(gil, WEST);
  // The second keyframe is the west's.
  await eventually(async () => (await clips.load(followed)).segments.filter(({ isOpening }) => isOpening)[1]);
  warden.talk.say('in the west');
  await hear(gil, 'in the west');

  const [{ lines, paths }, ofPlace] = [await clips.finish(followed), await clips.finish(place)];
  assert.equal(
    lines.map(({ name, text }) => `${name}: ${text}`),
    ['gil: in the east', 'warden: in the west'],
  );
  const gaps = [paths.get('gil')[0].x - EAST.x, paths.get('gil').at(-1).x - WEST.x];
  assert.ok(Math.max(...gaps.map(Math.abs)) <= 1, `${gaps.join()}`);
  assert.equal([ofPlace.lines.length, ofPlace.departures.map(({ name }) => name)], [1, ['gil']]);
});

test.run();
