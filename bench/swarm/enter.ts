import { Channel } from '../../src/client/channel.ts';
import { LoginClient } from '../../src/client/login-client.ts';
import { charManager, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import type { Packet } from '../../src/protocols/aupacket/codec/packets.ts';
import type { Point } from '../../src/tables/content.ts';
import { BotConnection } from './bot-connection.ts';
import { PASSWORD, type Plan } from './plan.ts';

export interface Player {
  readonly channel: Channel;
  readonly connection: BotConnection;
  readonly cid: number;
  readonly position: Point;
}

/** Signs in as a client does, and resolves once the player is admitted. `mapLoaded` is left to the caller. */
export async function enter(
  { loginAddress, frameKey }: Plan,
  name: string,
  listen?: (packet: Packet) => void,
): Promise<Player> {
  const lobby = await LoginClient.connect(loginAddress, { dial: new BotConnection().dial, frameKey });
  const ticket = await signIn(lobby, name).finally(() => lobby.close());
  const connection = new BotConnection();
  const channel = await Channel.open(ticket.address, { dial: connection.dial, frameKey });
  if (listen) channel.listeners.add(listen);
  const admitted = channel.next('charManager', ({ op }) => op === ManagerOp.loadMap);
  channel.send(charManager, { op: ManagerOp.enter, name: ticket.name, authKey: ticket.key });
  const { cid = 0, position = { x: 0, y: 0, z: 0 } } = await admitted.catch((error: unknown) => {
    void channel.close();
    throw error;
  });
  return { channel, connection, cid, position };
}

async function signIn(lobby: LoginClient, name: string): ReturnType<LoginClient['getTicket']> {
  const [world] = await lobby.listWorlds();
  await lobby.signIn(name, PASSWORD);
  await lobby.chooseWorld(world);
  return lobby.getTicket(name);
}
