import { MemoryLink } from '../../bench/memory-link.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { DfcClient } from '../clients/dfc/client.ts';
import { PASSWORD, type SteppedShard } from './stepped-shard.ts';

export const FIGHTER = {
  class: 'avatar.classes.FighterMale',
  skin: 0,
  face: 1,
  faceFeature: 0,
  hair: 2,
  hairColor: 3,
};

export const nameOfListed = ({ character }) => character.properties.Name;

async function enterAs(client: DfcClient, name: string, looks) {
  const listed = (await client.listCharacters()).find((entry) => nameOfListed(entry) === name);
  await client.enter((listed ?? (await client.createCharacter(name, looks))).characterId);
  return client;
}

/** Signs in at the site, or else signs up, and gives what `POST /dfc/key` answers. */
export async function dfcKey(site: string, username: string): Promise<any> {
  const body = new URLSearchParams({ username, password: PASSWORD, confirm: PASSWORD });
  const cookieFrom = async (path: string) => {
    const response = await fetch(site + path, { method: 'POST', body, redirect: 'manual' });
    await response.arrayBuffer();
    return response.headers.get('set-cookie')?.split(';')[0];
  };
  const cookie = (await cookieFrom('/signup')) ?? (await cookieFrom('/login'));
  return (await fetch(`${site}/dfc/key`, { method: 'POST', headers: { cookie } })).json();
}

/** Enters over real sockets with a character named as its account. Both are made if they are new. */
export async function playDfc(site: string, name: string, looks = FIGHTER) {
  const { key, host, port } = await dfcKey(site, name);
  const client = await DfcClient.connect(`${host}:${port}`, dialTcp);
  await client.logIn(key);
  return enterAs(client, name, looks);
}

export const lineWith = ({ model }: DfcClient, text: string): any =>
  model.chat.find((line) => 'text' in line && line.text.includes(text));

export const hearDfc = (client: DfcClient, text: string) => client.until(() => lineWith(client, text));

/** DFC clients for a stepped shard, whose accounts are named as its own are. */
export function dfcOn(shard: SteppedShard) {
  const dfc = {
    connect: () =>
      DfcClient.connect('dfc', new MemoryLink().dialer({ accept: (_, transport) => shard.accept('dfc', transport) })),

    async key(name: string) {
      await (await shard.signIn(`${name}-account`)).close();
      return (await shard.realm.web.issueKey(shard.principalOf(`${name}-account`))).key;
    },

    async logIn(name: string) {
      const client = await dfc.connect();
      await shard.run(client.logIn(await dfc.key(name)));
      return client;
    },

    async join(name: string, { looks = FIGHTER, gmLevel = 0 } = {}) {
      const client = await dfc.logIn(name);
      if (gmLevel > 0) await changeAccount(shard.store, `${name}-account`, { gmLevel });
      await shard.run(enterAs(client, name, looks));
      return Object.assign(client, { entity: shard.world.names.find(name) as number });
    },
  };
  return dfc;
}
