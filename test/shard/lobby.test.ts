import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { LoginOp, LoginResult, login } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { createAccount, findAccount } from '../../src/roles/realm/accounts.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { PLAYABLE_TIDS } from '../../src/tables/content.ts';
import { KNIGHT, label, PASSWORD, refusalOf, starter, withShard } from '../support/stepped-shard.ts';

function record(lobby: LoginClient) {
  const packets: any[] = [];
  lobby.channel.listeners.add((packet) => packets.push(packet));
  return () => packets.splice(0);
}

test(
  'the world list is given before signing in',
  withShard(
    async (shard) => {
      const lobby = await LoginClient.connect('login', shard.options);
      const taken = record(lobby);
      assert.equal(await lobby.listWorlds(), ['Far Shore']);
      assert.equal(taken()[0].fields, { op: 2, list: 'Far Shore=Main=0=1=0;' });
    },
    { 'aupacket.world_name': 'Far Shore' },
  ),
);

test(
  'each step of the login dialogue gets its answers, in order',
  withShard(
    async (shard) => {
      const lobby = await LoginClient.connect('login', shard.options);
      const taken = record(lobby);
      await lobby.signIn('alice', PASSWORD);
      const [key, accepted] = taken();
      assert.match(key.fields.hashKey, /^[A-Za-z0-9]{8}$/);
      assert.equal([accepted.fields.limited, accepted.fields.protected, accepted.fields.account.length], [0, 0, 49]);

      const { cid } = await lobby.createCharacter('Ann', KNIGHT, { hair: 1, face: 2 });
      const created = taken();
      assert.equal(created.map(label), ['login:11', 'character:0', 'login:12']);
      assert.equal(created[0].fields.charInfo, { name: 'Ann', count: 1, slot: 0 });
      const { loginStatus, isNew, hair, face } = created[1].fields;
      assert.equal([loginStatus, isNew, hair, face, Object.keys(created[1].fields).length], [1, 1, 1, 2, 28]);
      assert.is(created[2].fields.cid, cid);

      await lobby.chooseWorld('Aushard');
      const names = taken();
      assert.equal(names.map(label), ['login:3', 'login:4', 'login:5']);
      assert.equal(names[0].fields.charInfo, { currentRace: 1 });
      assert.is(Buffer.from(names[2].fields.account).toString(), 'alice'.padEnd(49, '\0'));

      await lobby.listCharacters();
      const listed = taken();
      assert.equal(
        [listed.map(label), listed[0].fields.loginStatus, listed[2].fields.cid],
        [['character:0', 'item:0', 'login:7'], 0, 0],
      );
      const { status, tid, ownerCid, slot } = listed[1].fields;
      assert.equal([status, tid, ownerCid, slot], [3, starter.characters.get(KNIGHT).kit[0].tid, cid, undefined]);

      await lobby.getTicket('ann');
      const [ticket, goToWorld] = taken();
      assert.equal([label(ticket), ticket.fields.name], ['charManager:11', 'Ann#Aushard']);
      assert.equal(goToWorld.fields, {
        op: 8,
        cid,
        charInfo: { tid: KNIGHT, name: 'Ann#Aushard' },
        serverInfo: { address: '10.1.2.3:11008' },
      });
    },
    { 'net.public_host': '10.1.2.3' },
  ),
);

test(
  'R-WORLD-3: the creation screen shows every playable template, with ids of its own',
  withShard(async (shard) => {
    const lobby = await shard.signIn('alice');
    const taken = record(lobby);
    const models = await lobby.listModels(2);
    assert.equal(
      models.map(({ tid }) => tid),
      PLAYABLE_TIDS,
    );
    assert.equal(
      models.map(({ cid }) => cid),
      PLAYABLE_TIDS.map((_, index) => 0x7f000000 + index),
    );
    assert.equal([models[0].name, models[0].level, models[0].lastMove.to], ['Knight', 1, { x: 0, y: 0, z: 0 }]);
    assert.equal(taken().pop().fields.charInfo, { count: 15, race: 2 });
  }),
);

test(
  'a wrong password is refused, and the same connection can try again',
  withShard(async (shard) => {
    await shard.signIn('Alice');
    const lobby = await LoginClient.connect('login', shard.options);
    assert.is(await refusalOf(lobby.signIn('alice', 'wrong horse')), LoginResult.wrongCredentials);
    await lobby.signIn('ALICE', PASSWORD);
    assert.match(findAccount(shard.store, 'alice')?.passwordHash ?? '', /^\$argon2id\$v=19\$m=8,t=2,p=1\$/);
    assert.not.match(JSON.stringify(shard.logs), 'horse');
  }),
);

test(
  'without auto-registration an unknown account is refused, until it is created beside the shard',
  withShard(
    async (shard) => {
      assert.is(await refusalOf(shard.signIn('alice')), LoginResult.wrongCredentials);
      await createAccount(shard.store, 'alice', await hashPassword(PASSWORD, 8));
      assert.is(await refusalOf(shard.signIn('alice')), 'accepted');
    },
    { 'auth.auto_register': false },
  ),
);

test(
  'auto-registration keeps to the rules for names and passwords',
  withShard(async (shard) => {
    for (const [name, password] of [
      ['al', PASSWORD],
      ['al ice', PASSWORD],
      ['alicé', PASSWORD],
      ['alice', 'seven77'],
      ['alice', 'pässword'],
    ]) {
      assert.is(await refusalOf(shard.signIn(name, password)), LoginResult.wrongCredentials, `${name} ${password}`);
    }
    assert.is(await refusalOf(shard.signIn('a'.repeat(48), '~'.repeat(64))), 'accepted');
  }),
);

test(
  'of two first sign-ins at once with different passwords, one wins the account',
  withShard(async (shard) => {
    const outcomes = await Promise.all(
      ['password-1', 'password-2'].map((password) => refusalOf(shard.signIn('alice', password))),
    );
    assert.equal(new Set(outcomes), new Set(['accepted', LoginResult.wrongCredentials]));
  }),
);

test(
  'a sign-in with a bad length, or before the key was given, is called malformed',
  withShard(async (shard) => {
    const channel = await shard.channel('login');
    const fields = {
      op: LoginOp.signIn,
      account: new Uint8Array(49),
      accountLength: 5,
      password: new Uint8Array(65),
      passwordLength: 9,
    };
    const resultOf = async (request) => {
      const answers = channel.collect(() => true);
      channel.send(login, request);
      return ((await answers)[0].fields as any).result;
    };
    assert.is(await resultOf(fields), LoginResult.malformed);
    await resultOf({ op: LoginOp.hashKey });
    for (const change of [
      { accountLength: 0 },
      { accountLength: 49 },
      { passwordLength: -1 },
      { passwordLength: 65 },
      { password: undefined },
    ]) {
      assert.is(await resultOf({ ...fields, ...change }), LoginResult.malformed);
    }
  }),
);

test(
  'asking for characters before signing in closes the connection',
  withShard(async (shard) => {
    const lobby = await LoginClient.connect('login', shard.options);
    assert.is(await refusalOf(lobby.listCharacters()), 'the connection was closed');
    assert.equal(
      shard.warnings().map(({ reason }) => reason),
      ['login op 6 came before signing in'],
    );
  }),
);

test(
  'R-CHAR-1: an account has three slots, and a new character takes the lowest free one',
  withShard(async (shard) => {
    const lobby = await shard.signIn('alice');
    for (const name of ['Ann', 'Bea', 'Cat']) await lobby.createCharacter(name, KNIGHT);
    assert.is(await refusalOf(lobby.createCharacter('Dot', KNIGHT)), LoginResult.noFreeSlot);
    await lobby.deleteCharacter('Bea');
    await lobby.createCharacter('Dot', KNIGHT);
    assert.equal(await lobby.chooseWorld('Aushard'), [
      { name: 'Ann', slot: 0 },
      { name: 'Dot', slot: 1 },
      { name: 'Cat', slot: 2 },
    ]);
  }),
);

test(
  'R-CHAR-2: a name is 2 to 24 letters, digits and underscores',
  withShard(async (shard) => {
    const lobby = await shard.signIn('alice');
    for (const name of ['', 'A', 'A'.repeat(25), 'An#n', 'An n', 'Zoé', 'An-n', 'Ann\n']) {
      assert.is(await refusalOf(lobby.createCharacter(name, KNIGHT)), LoginResult.nameNotAllowed, name);
    }
    for (const name of ['A_', 'z9'.repeat(12), '__proto__'])
      assert.is((await lobby.createCharacter(name, KNIGHT)).name, name);
  }),
);

test(
  'R-CHAR-3: a name is unique across the shard in any case, and deleting frees it at once',
  withShard(async (shard) => {
    const [alice, bob] = [await shard.signIn('alice'), await shard.signIn('bob')];
    const race = await Promise.all([
      refusalOf(alice.createCharacter('Ann', KNIGHT)),
      refusalOf(bob.createCharacter('ANN', KNIGHT)),
    ]);
    assert.equal(race, ['accepted', LoginResult.nameTaken]);
    const [{ cid }] = await alice.listCharacters();
    await alice.deleteCharacter('aNN');
    assert.ok((await bob.createCharacter('ANN', KNIGHT)).cid > cid);
  }),
);

test(
  'R-CHAR-4: a template that is not playable is refused',
  withShard(async (shard) => {
    const lobby = await shard.signIn('alice');
    for (const tid of [450, 1722, 0, -1])
      assert.is(await refusalOf(lobby.createCharacter('Ann', tid)), LoginResult.nameTaken);
    assert.equal(await lobby.listCharacters(), []);
  }),
);

test(
  "another account's character can be neither deleted nor entered",
  withShard(async (shard) => {
    const [alice, bob] = [await shard.signIn('alice'), await shard.signIn('bob')];
    await alice.createCharacter('Ann', KNIGHT);
    const taken = record(bob);
    bob.channel.send(login, { op: LoginOp.delete, charInfo: { name: 'Ann' } });
    bob.channel.send(login, { op: LoginOp.goToWorld, charInfo: { name: 'Ann' } });
    await bob.listWorlds();
    assert.equal(taken().map(label), ['world:2']);
    assert.is((await alice.listCharacters()).length, 1);
  }),
);

test.run();
