import type { Dial } from '../../../src/client/stream.ts';
import { deriveKey, LobbyCipher } from '../../../src/protocols/ffxiv1/codec/cipher.ts';
import { ConnectionType } from '../../../src/protocols/ffxiv1/codec/envelope.ts';
import { encode, type FieldsOf, type GivenTo } from '../../../src/protocols/ffxiv1/codec/layout.ts';
import {
  LOBBY_ANSWERS,
  LOBBY_HELLO,
  LOBBY_REQUESTS,
  LOBBY_WELCOME,
  ModifyCommand,
} from '../../../src/protocols/ffxiv1/codec/lobby.ts';
import { type Creation, encodeCreation } from '../../../src/protocols/ffxiv1/codec/looks.ts';
import { endsList, TICKET_PHRASE } from '../../support/ffxiv1-codec.ts';
import { Link } from './link.ts';

const FROM_SERVER = { ...LOBBY_ANSWERS, welcome: LOBBY_WELCOME };
const VERSION = '2012.09.19.0001';

type Answer<Name extends keyof typeof LOBBY_ANSWERS> = FieldsOf<(typeof LOBBY_ANSWERS)[Name]>;
export type Handoff = Answer<'goToWorld'>;

export class LobbyRefusal extends Error {
  readonly code: number;
  readonly textId: number;

  constructor({ code, textId, message }: Answer<'error'>) {
    super(message);
    this.code = code;
    this.textId = textId;
  }
}

/** The character screen. A request that the server refuses throws a `LobbyRefusal`. */
export class Ffxiv1Lobby {
  readonly link: Link<typeof FROM_SERVER>;
  private sequence = 0n;

  private constructor(link: Link<typeof FROM_SERVER>) {
    this.link = link;
  }

  static async connect(address: string, dial: Dial): Promise<Ffxiv1Lobby> {
    const link = await Link.open(address, dial, FROM_SERVER);
    const [phrase, clientNumber] = [new TextEncoder().encode(TICKET_PHRASE), Math.floor(Date.now() / 1_000)];
    link.send(encode(LOBBY_HELLO, { phrase, clientNumber }), ConnectionType.lobby);
    link.cipher = new LobbyCipher(deriveKey(phrase, clientNumber));
    await link.until(() => link.heard.length);
    return new Ffxiv1Lobby(link);
  }

  async signIn(token: string): Promise<void> {
    await this.ask(encode(LOBBY_REQUESTS.session, { sequence: ++this.sequence, token, version: VERSION }), 'accounts');
  }

  /** The slot for a new character is an entry with no id. */
  async list(): Promise<{ worlds: Answer<'worlds'>['entries']; characters: Answer<'characters'>['entries'] }> {
    const answers = await this.link.ask(
      encode(LOBBY_REQUESTS.list, { sequence: ++this.sequence }),
      ({ name, fields }) => name === 'error' || (name === 'characters' && endsList(fields)),
    );
    for (const { name, fields } of answers) if (name === 'error') throw new LobbyRefusal(fields);
    return {
      worlds: answers.flatMap(({ name, fields }) => (name === 'worlds' ? fields.entries : [])),
      characters: answers.flatMap(({ name, fields }) => (name === 'characters' ? fields.entries : [])),
    };
  }

  modify(request: GivenTo<typeof LOBBY_REQUESTS.modify>): Promise<Answer<'modified'>> {
    return this.ask(encode(LOBBY_REQUESTS.modify, { sequence: ++this.sequence, ...request }), 'modified');
  }

  /** Reserves the name in the first world, makes the character, and gives its id. */
  async create(name: string, creation: Partial<Creation> = { tribe: 1, class: 3, town: 1 }): Promise<number> {
    const { worlds } = await this.list();
    await this.modify({ command: ModifyCommand.reserve, name, worldId: worlds[0].id });
    return (await this.modify({ command: ModifyCommand.make, creation: encodeCreation(creation) })).characterId;
  }

  rename(characterId: number, name: string): Promise<Answer<'modified'>> {
    return this.modify({ command: ModifyCommand.rename, characterId, name });
  }

  delete(characterId: number): Promise<Answer<'modified'>> {
    return this.modify({ command: ModifyCommand.delete, characterId });
  }

  select(characterId: number, ticket = 0n): Promise<Handoff> {
    return this.ask(encode(LOBBY_REQUESTS.select, { sequence: ++this.sequence, characterId, ticket }), 'goToWorld');
  }

  close(): Promise<void> {
    return this.link.close();
  }

  private async ask<Name extends keyof typeof LOBBY_ANSWERS>(request: Uint8Array, wanted: Name): Promise<Answer<Name>> {
    const answers = await this.link.ask(request, ({ name }) => name === wanted || name === 'error');
    const { name, fields } = answers[answers.length - 1];
    if (name === 'error') throw new LobbyRefusal(fields);
    return fields as Answer<Name>;
  }
}
