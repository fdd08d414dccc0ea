import { Channel } from '../../src/client/channel.ts';
import { LoginClient, type Ticket } from '../../src/client/login-client.ts';
import { WorldClient } from '../../src/client/world-client.ts';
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
export async function enter(plan: Plan, name: string, listen?: (packet: Packet) => void): Promise<Player> {
  const { frameKey } = plan;
  const ticket = await signIn(plan, name);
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

/** The same with a whole client, which decodes all that it is sent. Resolves once the player is in game. */
export async function enterAsClient(
  plan: Plan,
  name: string,
  onPacket?: (packet: Packet) => void,
): Promise<WorldClient> {
  const ticket = await signIn(plan, name);
  return WorldClient.enter(ticket, { dial: new BotConnection().dial, frameKey: plan.frameKey, onPacket });
}

async function signIn({ loginAddress, frameKey }: Plan, name: string): Promise<Ticket> {
  const lobby = await LoginClient.connect(loginAddress, { dial: new BotConnection().dial, frameKey });
  try {
    const [world] = await lobby.listWorlds();
    await lobby.signIn(name, PASSWORD);
    await lobby.chooseWorld(world);
    return await lobby.getTicket(name);
  } finally {
    await lobby.close();
  }
}
