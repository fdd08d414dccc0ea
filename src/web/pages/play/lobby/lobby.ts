import { LoginClient, LoginRefused } from '../../../../client/login-client.ts';
import type { SeenCharacter } from '../../../../client/seen.ts';
import type { Dial } from '../../../../client/stream.ts';
import { WorldClient, type WorldClientOptions } from '../../../../client/world-client.ts';
import { ChatChannel } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import { LoginResult } from '../../../../protocols/aupacket/codec/layouts/session.ts';
import type { GameTables, Pass } from '../../../contracts.ts';
import { Game } from '../game/game.ts';
import { dial, TIMEOUT_MS } from './dial.ts';

/** A player's wait in the login queue. */
export interface Wait {
  readonly place: number;
  readonly giveUp: () => void;
}

const REFUSALS: Record<number, string> = {
  [LoginResult.banned]: 'This account is banned, or has made too many attempts.',
  [LoginResult.nameTaken]: 'That name is taken.',
  [LoginResult.noFreeSlot]: 'This account has no room for another character.',
  [LoginResult.nameNotAllowed]: 'A name has 2 to 24 letters, digits or underscores, and must not look like a GM’s.',
  [LoginResult.guildMaster]: 'A guild’s master cannot be deleted. Hand the guild over, or disband it, first.',
  [LoginResult.worldNotReady]:
    'The server cannot save just now, so it lets nobody in. Nothing is wrong with your account. Try again in a few minutes.',
};

/** A failure whose message is written for the player. */
class LobbyError extends Error {}

export function explain(error: unknown): string {
  if (error instanceof LobbyError) return error.message;
  if (error instanceof LoginRefused) return error.notice ?? REFUSALS[error.result] ?? 'The server refused the sign-in.';
  return 'The server cannot be reached. Try again in a moment.';
}

async function fetchJson<Answer>(path: string, method = 'GET'): Promise<Answer> {
  const response = await fetch(path, { method, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status === 401) location.assign('/login');
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return (await response.json()) as Answer;
}

/** Closing the connection is the protocol's one way to leave the login queue. */
function hangingUpOn(signal: AbortSignal): Dial {
  return async (address, events) => {
    const stream = await dial(address, events);
    signal.addEventListener('abort', () => stream.close());
    return stream;
  };
}

/** The account's characters, over a login connection that is opened again whenever the server has dropped it. */
export class Lobby {
  readonly tables: GameTables;
  account = '';
  gmLevel = 0;
  characters: SeenCharacter[] = [];
  models: SeenCharacter[] = [];
  private readonly options: WorldClientOptions;
  private client: LoginClient | undefined;

  private constructor(tables: GameTables) {
    this.tables = tables;
    this.options = {
      dial,
      timeoutMs: TIMEOUT_MS,
      frameKey: tables.frameKey,
      software: 'aushard-web/1',
      hasQuestUi: true,
      drawsDoors: true,
    };
  }

  static async open(returnKey?: number): Promise<Lobby> {
    const lobby = new Lobby(await fetchJson<GameTables>('/play/tables'));
    const client = await lobby.signedIn(returnKey);
    lobby.characters = await client.listCharacters();
    lobby.models = await client.listModels();
    return lobby;
  }

  create(name: string, tid: number): Promise<SeenCharacter> {
    return this.withFreshList(async (client) => {
      const character = await client.createCharacter(name, tid);
      this.characters.push(character);
      return character;
    });
  }

  delete(character: SeenCharacter): Promise<void> {
    return this.withFreshList(async (client) => {
      await client.deleteCharacter(this.nameIfListed(character));
      this.characters = await client.listCharacters();
    });
  }

  /** Returns undefined if the player leaves the login queue. */
  async enter(character: SeenCharacter, onQueued: (wait: Wait) => void): Promise<Game | undefined> {
    const ticket = await this.withFreshList((client) => client.getTicket(this.nameIfListed(character)));
    // A wait may be long, and should hold only one of the server's connections.
    this.disconnect();
    const queueAbort = new AbortController();
    let notice: string | undefined;
    try {
      const world = await WorldClient.enter(ticket, {
        ...this.options,
        dial: hangingUpOn(queueAbort.signal),
        onPacket: ({ name, fields }) => {
          if (name === 'chat' && fields.channel === ChatChannel.notice) notice = fields.message;
        },
        onQueued: (place) => onQueued({ place, giveUp: () => queueAbort.abort() }),
      });
      const limitMs = 1_000 * this.tables.reconnectSeconds;
      return new Game(world, this.tables, { account: this.account, clientOptions: this.options, limitMs });
    } catch (error) {
      if (queueAbort.signal.aborted) return undefined;
      throw notice ? new LobbyError(notice) : error;
    }
  }

  /** Another tab or a GM may have changed the list, and the server ignores requests about a character that is gone. */
  private async withFreshList<Result>(work: (client: LoginClient) => Promise<Result>): Promise<Result> {
    const client = await this.signedIn();
    try {
      this.characters = await client.listCharacters();
      return await work(client);
    } catch (error) {
      // A connection that has gone silent would fail the next attempt too.
      if (!(error instanceof LoginRefused || error instanceof LobbyError)) this.disconnect();
      throw error;
    }
  }

  private nameIfListed({ cid, name }: SeenCharacter): string {
    const listed = this.characters.find((character) => character.cid === cid);
    if (!listed) throw new LobbyError(`${name} no longer exists. It was deleted elsewhere.`);
    if (listed.name !== name) throw new LobbyError(`${name} has been renamed to ${listed.name}.`);
    return name;
  }

  private disconnect(): void {
    void this.client?.close();
    this.client = undefined;
  }

  private async signedIn(returnKey?: number): Promise<LoginClient> {
    if (this.client && !this.client.channel.ending) return this.client;
    const { account, password, gmLevel } = await fetchJson<Pass>('/play/pass', 'POST');
    const scheme = location.protocol === 'https:' ? 'wss' : 'ws';
    const client = await LoginClient.connect(`${scheme}://${location.host}/ws/login`, this.options);
    try {
      await client.signIn(account, password, returnKey);
      await client.chooseWorld(this.tables.worldName);
    } catch (error) {
      void client.close();
      throw error;
    }
    this.account = account;
    this.gmLevel = gmLevel;
    this.client = client;
    return client;
  }
}
