import { asBinary } from 'lmdb';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { withShard } from '../support/stepped-shard.ts';

const member = (id, rank) => ({ id, rank, joinedAt: 0 });
const MASTER = member(1, 'master');
const GUILD = { id: 1, name: 'Lanterns', notice: '', createdAt: 0, passwordHash: '', members: [MASTER] };
const FRIEND = { id: 2, isFriend: true, blocks: [] };
const withMembers =
  (...members) =>
  (social) =>
    social.putGuild({ ...GUILD, members });
const withSecondGuild = (name, id) => (social) =>
  social.putGuild({ ...GUILD, id: 2, name, members: [member(id, 'master')] });

for (const [damage, inflict, problem] of [
  ['a dangling member', withMembers(MASTER, member(9, 'member')), /Lanterns lists character 9, which is missing/],
  ['a guild with no master', withMembers(member(1, 'deputy')), /Lanterns does not have one master/],
  ['a guild with two masters', withMembers(MASTER, member(2, 'master')), /Lanterns does not have one master/],
  [
    'a leaver who would never go',
    withMembers(MASTER, member(2, 'leaving')),
    /character 2 is leaving guild Lanterns at no set time/,
  ],
  ['a member of two guilds', withSecondGuild('Moths', 1), /character 1 is listed by two guilds/],
  ['two guilds of one name', withSecondGuild('LANTERNS', 2), /two guilds are named LANTERNS/],
  ['a guild that cannot be named', withSecondGuild('Two words', 2), /guild 2 has a bad name/],
  [
    'a guild id from nowhere',
    (social) => social.guilds.putSync(1, { ...GUILD, id: 99_999 }),
    /id 99999, which it was not given/,
  ],
  ['a membership of no guild', (social) => social.memberships.putSync(2, 7), /index of guild members/],
  ['a guild name that is free', (social) => social.guildNames.removeSync('lanterns'), /index of guild names/],
  [
    'a dangling contact',
    (social) => social.putContact(1, { ...FRIEND, id: 9 }),
    /1 lists character 9, and one is missing/,
  ],
  ['a contact listed twice', (social) => social.contacts.putSync(1, [FRIEND, FRIEND]), /1 lists character 2 twice/],
  ['a friend of itself', (social) => social.putContact(2, FRIEND), /character 2 lists itself/],
  ['a contact that is not indexed', (social) => social.listings.removeSync([2, 1]), /index of contacts/],
  [
    'a listing that is not JSON',
    (social) => social.listings.putSync([2, 1], asBinary(Buffer.from('{'))),
    /listing 2,1 cannot be read/,
  ],
] as const) {
  test(
    `db check finds ${damage}`,
    withShard(async ({ store, ticket }) => {
      for (const name of ['Ann', 'Bea']) await ticket(name);
      await store.transaction(() => {
        store.social.putGuild(GUILD);
        store.social.putContact(1, FRIEND);
      });
      assert.equal(checkStore(store).problems, []);
      await store.transaction(() => inflict(store.social));
      assert.match(checkStore(store).problems.join('\n'), problem);
    }),
  );
}

test.run();
