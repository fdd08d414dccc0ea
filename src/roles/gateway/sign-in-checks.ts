import type { LobbyRequests } from '../../contracts/realm.ts';
import type { Connection } from './connection.ts';

/** A few milliseconds of the realm's time. */
const MAX_PER_TICK = 1_000;

/** Asks the realm whether connections' sign-ins still count, and closes those that do not. */
export class SignInChecks {
  private readonly realm: LobbyRequests;
  private readonly due = new Set<Connection>();

  constructor(realm: LobbyRequests) {
    this.realm = realm;
  }

  /** Those of `accounts`, or all. An answer that is on its way may sign a connection in as anyone. */
  add(connections: Iterable<Connection>, accounts: readonly string[] | undefined): void {
    const wanted = accounts && new Set(accounts);
    for (const connection of connections) {
      const isWanted = connection.principal && (wanted?.has(connection.principal.account) ?? true);
      if (isWanted || connection.isWaitingForLobby) this.due.add(connection);
    }
  }

  forget(connection: Connection): void {
    this.due.delete(connection);
  }

  /** Call it once a tick. */
  advance(): void {
    if (this.due.size === 0) return;
    const batch = [...this.due].slice(0, MAX_PER_TICK);
    for (const connection of batch) {
      this.due.delete(connection);
      if (connection.isWaitingForLobby) this.due.add(connection);
    }
    void this.check(batch.filter(({ principal }) => principal));
  }

  private async check(connections: readonly Connection[]): Promise<void> {
    if (connections.length === 0) return;
    const principals = connections.flatMap(({ principal }) => principal ?? []);
    // A realm that is down has everyone checked again when it returns.
    const revocations = await this.realm.findRevocations({ principals }).catch(() => []);
    for (const [index, revocation] of revocations.entries()) if (revocation) connections[index].revoke(revocation);
  }
}
