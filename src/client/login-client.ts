import { encryptCredential } from '../protocols/aupacket/codec/credentials.ts';
import { FORMAT_32 } from '../protocols/aupacket/codec/formats.ts';
import {
  LoginOp,
  login,
  ReturnOp,
  returnToLogin,
  WorldOp,
  world,
} from '../protocols/aupacket/codec/layouts/session.ts';
import type { FieldsOf, Packet, PacketName } from '../protocols/aupacket/codec/packets.ts';
import { Channel, type ChannelOptions } from './channel.ts';
import { type SeenCharacter, seenFromWhole } from './seen.ts';

const VERSION_32 = { major: 13, minor: 0 };

/** The server refused a login request. `result` is one of `LoginResult`. */
export class LoginRefused extends Error {
  readonly result: number;
  /** The server's own words, if it sent any. */
  readonly notice: string | undefined;

  constructor(result: number, notice?: string) {
    super(`the server refused, with result ${result}${notice ? `: ${notice}` : ''}`);
    this.notice = notice;
    this.result = result;
  }
}

export interface Ticket {
  readonly address: string;
  /** `Name#World` */
  readonly name: string;
  readonly key: number;
}

function fieldsOf<Name extends PacketName>(packets: readonly Packet[], name: Name): FieldsOf<Name>[] {
  return packets.filter((packet) => packet.name === name).map((packet) => packet.fields as FieldsOf<Name>);
}

const charactersIn = (packets: readonly Packet[]): SeenCharacter[] => fieldsOf(packets, 'character').map(seenFromWhole);

/** The login connection: sign in, manage characters, and get a ticket for `WorldClient`. */
export class LoginClient {
  readonly channel: Channel;
  private readonly address: string;

  private constructor(channel: Channel, address: string) {
    this.channel = channel;
    this.address = address;
  }

  /** `address` is `host:port`, or a URL that ends in `/ws/login`. */
  static async connect(address: string, options: ChannelOptions): Promise<LoginClient> {
    const channel = await Channel.open(address, options);
    if (options.software) await channel.sayHello(options.software);
    return new LoginClient(channel, address);
  }

  async listWorlds(): Promise<string[]> {
    const answers = this.channel.collect(({ name }) => name === 'world');
    this.channel.send(world, { op: WorldOp.requestList });
    const [{ list = '' }] = fieldsOf(await answers, 'world');
    return list
      .split(';')
      .slice(0, -1)
      .map((entry) => entry.split('=')[0]);
  }

  /** `returnKey` is from `WorldClient.returnToLobby`. */
  async signIn(accountName: string, passwordText: string, returnKey?: number): Promise<void> {
    const opening = this.answersUpTo(LoginOp.hashKey);
    const version = this.channel.format === FORMAT_32 ? VERSION_32 : undefined;
    if (returnKey === undefined) this.channel.send(login, { op: LoginOp.hashKey, version });
    else this.channel.send(returnToLogin, { op: ReturnOp.showKey, account: accountName, key: returnKey });
    const [{ hashKey = '' }] = fieldsOf(await opening, 'login');
    const account = encryptCredential(hashKey, accountName);
    const password = encryptCredential(hashKey, passwordText);
    await this.ask(
      { op: LoginOp.signIn, account, accountLength: account.length, password, passwordLength: password.length },
      LoginOp.signIn,
    );
  }

  /** Returns the account's characters in that world. */
  async chooseWorld(name: string): Promise<{ name: string; slot: number }[]> {
    const answers = fieldsOf(await this.ask({ op: LoginOp.chooseWorld, world: name }, LoginOp.endOfNames), 'login');
    return answers
      .filter(({ op }) => op === LoginOp.characterName)
      .map(({ charInfo }) => ({ name: charInfo?.name ?? '', slot: charInfo?.slot ?? 0 }));
  }

  async listCharacters(): Promise<SeenCharacter[]> {
    return charactersIn(await this.ask({ op: LoginOp.listCharacters }, LoginOp.endOfCharacters));
  }

  async listModels(race = 1): Promise<SeenCharacter[]> {
    return charactersIn(await this.ask({ op: LoginOp.creationScreen, charInfo: { race } }, LoginOp.creationScreen));
  }

  async createCharacter(
    name: string,
    tid: number,
    { hair = 0, face = 0 }: { hair?: number; face?: number } = {},
  ): Promise<SeenCharacter> {
    return charactersIn(
      await this.ask({ op: LoginOp.create, charInfo: { tid, name, hair, face } }, LoginOp.created),
    )[0];
  }

  async deleteCharacter(name: string): Promise<void> {
    await this.ask({ op: LoginOp.delete, charInfo: { name } }, LoginOp.delete);
  }

  async getTicket(name: string): Promise<Ticket> {
    const answers = await this.ask({ op: LoginOp.goToWorld, charInfo: { name } }, LoginOp.goToWorld);
    const [ticket] = fieldsOf(answers, 'charManager');
    const [{ serverInfo }] = fieldsOf(answers, 'login');
    // The protocol can name only the TCP port.
    const address = /^wss?:/.test(this.address) ? new URL('world', this.address).href : (serverInfo?.address ?? '');
    return { address, name: ticket.name ?? '', key: ticket.authKey ?? 0 };
  }

  close(): Promise<void> {
    return this.channel.close();
  }

  private ask(request: FieldsOf<'login'>, lastOp: number): Promise<Packet[]> {
    const answers = this.answersUpTo(lastOp);
    this.channel.send(login, request);
    return answers;
  }

  private async answersUpTo(lastOp: number): Promise<Packet[]> {
    const packets = await this.channel.collect(
      ({ name, fields }) => name === 'login' && (fields.op === lastOp || fields.op === LoginOp.refused),
    );
    const refusal = fieldsOf(packets, 'login').find(({ op }) => op === LoginOp.refused);
    if (refusal) throw new LoginRefused(refusal.result ?? 0, fieldsOf(packets, 'chat')[0]?.message);
    return packets;
  }
}
