import { LoginClient, LoginRefused } from '../../../../client/login-client.ts';
import type { SeenCharacter } from '../../../../client/seen.ts';
import type { Dial } from '../../../../client/stream.ts';
import { webSocketDialer } from '../../../../client/websocket.ts';
import { WorldClient, type WorldClientOptions } from '../../../../client/world-client.ts';
import { LoginResult } from '../../../../protocol/aupacket/layouts/session.ts';
import type { GameTables, Pass } from '../../../contracts.ts';
import { Game } from '../game/game.ts';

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

export function explain(error: unknown): string {
  if (error instanceof LoginRefused) return REFUSALS[error.result] ?? 'The server refused the sign-in.';
  return 'The server cannot be reached. Try again in a moment.';
}

async function fetchJson<Answer>(path: string, method = 'GET'): Promise<Answer> {
  const response = await fetch(path, { method });
  if (response.status === 401) location.assign('/login');
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return (await response.json()) as Answer;
}

/** Closing the connection is the protocol's one way to leave the login queue. */
function hangingUpOn(signal: AbortSignal, dial: Dial): Dial {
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
    this.options = { dial: webSocketDialer(WebSocket), frameKey: tables.frameKey, software: 'aushard-web/1' };
  }

  static async open(returnKey?: number): Promise<Lobby> {
    const lobby = new Lobby(await fetchJson<GameTables>('/play/tables'));
    const client = await lobby.signedIn(returnKey);
    lobby.characters = await client.listCharacters();
    lobby.models = await client.listModels();
    return lobby;
  }

  async create(name: string, tid: number): Promise<void> {
    this.characters.push(await (await this.signedIn()).createCharacter(name, tid));
  }

  async delete(name: string): Promise<void> {
    const client = await this.signedIn();
    await client.deleteCharacter(name);
    this.characters = await client.listCharacters();
  }

  /** Gives undefined if the player leaves the login queue. */
  async enter(name: string, onQueued: (wait: Wait) => void): Promise<Game | undefined> {
    const client = await this.signedIn();
    const ticket = await client.getTicket(name);
    // A wait may be long, and should hold only one of the server's connections.
    this.client = undefined;
    void client.close();
    const patience = new AbortController();
    try {
      const world = await WorldClient.enter(ticket, {
        ...this.options,
        dial: hangingUpOn(patience.signal, this.options.dial),
        onQueued: (place) => onQueued({ place, giveUp: () => patience.abort() }),
      });
      return new Game(world, this.tables);
    } catch (error) {
      if (patience.signal.aborted) return undefined;
      throw error;
    }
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
