import type { LobbyRequests } from '../../contracts/realm.ts';
import type { Connection } from './connection.ts';

/** Takes the realm a few milliseconds. */
const MAX_PER_TICK = 1_000;

/** Asks the realm whether connections' sign-ins are still valid, and closes the revoked ones. */
export class SignInChecks {
  private readonly realm: LobbyRequests;
  private readonly due = new Set<Connection>();

  constructor(realm: LobbyRequests) {
    this.realm = realm;
  }

  /** Queues the connections of `accounts`, or all. One that is waiting for the lobby is included, as it may be signing in. */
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
    // Ignore a failure: a realm that was down has everyone rechecked when it returns.
    const revocations = await this.realm.findRevocations({ principals }).catch(() => []);
    for (const [index, revocation] of revocations.entries()) if (revocation) connections[index].revoke(revocation);
  }
}
