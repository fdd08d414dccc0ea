import { MemoryLink } from '../../bench/memory-link.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { fetchToken } from '../clients/ffxiv1/launcher.ts';
import { Ffxiv1Lobby } from '../clients/ffxiv1/lobby-client.ts';
import { Ffxiv1Client } from '../clients/ffxiv1/world-client.ts';
import { PASSWORD, type SteppedShard } from './stepped-shard.ts';

/** Settings that turn it on, on free ports. */
export const FFXIV1_PORTS = { 'ffxiv1.http_port': 0, 'ffxiv1.lobby_port': 0, 'ffxiv1.world_port': 0 };

export const accountOf = (name: string) => `${name.replaceAll(' ', '_')}-account`;
export const ffxiv1Site = (ports) => `http://127.0.0.1:${ports.ffxiv1_http}`;

/** It signs up, unless the account is there already. */
export function ffxiv1Token(ports, account: string) {
  const post = (form: 'login' | 'signup') => fetchToken(ffxiv1Site(ports), form, account, PASSWORD);
  return post('signup').catch(() => post('login'));
}

export async function ffxiv1Lobby(ports, token?: string) {
  const lobby = await Ffxiv1Lobby.connect(`127.0.0.1:${ports.ffxiv1_lobby}`, dialTcp);
  if (token !== undefined) await lobby.signIn(token);
  return lobby;
}

/** Creates the character if it is new, selects it and leaves the lobby. */
async function handoffFor(lobby: Ffxiv1Lobby, name: string, creation?) {
  const known = (await lobby.list()).characters.find((character) => character.name === name);
  const handoff = await lobby.select(known?.id ?? (await lobby.create(name, creation)));
  await lobby.close();
  return handoff;
}

export const ffxiv1Handoff = async (ports, name: string, creation?) =>
  handoffFor(await ffxiv1Lobby(ports, await ffxiv1Token(ports, accountOf(name))), name, creation);

/** Signs up, creates a character in the humans' village and enters, over real sockets. `ports` is a shard's. */
export const playFfxiv1 = async (ports, name: string, creation?) =>
  Ffxiv1Client.enter(await ffxiv1Handoff(ports, name, creation), dialTcp);

/** The same doors on a stepped shard. */
export function steppedFfxiv1(shard: SteppedShard) {
  const dialer =
    (door, address = '127.0.0.1') =>
    (_, events) =>
      Object.assign(new MemoryLink(), { address }).dialer({ accept: (__, link) => shard.accept(door, link) })(
        '',
        events,
      );
  const doors = {
    dialWorld: (address?: string) => dialer('ffxiv1_world', address),
    async lobby(account?: string) {
      const lobby = await Ffxiv1Lobby.connect('', dialer('ffxiv1_lobby'));
      if (account === undefined) return lobby;
      const request = { account, password: PASSWORD, address: '127.0.0.1', isForLauncher: true };
      await shard.realm.web.signUp(request);
      await lobby.signIn(((await shard.realm.web.logIn(request)) as any).token);
      return lobby;
    },
    handoff: async (name: string) => handoffFor(await doors.lobby(accountOf(name)), name),
    join: async (name: string) => shard.run(Ffxiv1Client.enter(await doors.handoff(name), doors.dialWorld())),
  };
  return doors;
}

/** The text of a refusal, with its code and text id. */
export const lobbyRefusalOf = (request: Promise<unknown>) =>
  request.then(
    () => 'accepted',
    ({ code, textId, message }) => `${code} ${textId} ${message}`.trim(),
  );
