import type { Logger } from 'pino';
import { BusyError } from '../../base/errors.ts';
import type { RealmCalls } from '../../contracts/cluster.ts';
import type { Peer } from '../../links/link.ts';
import type { Network } from '../../links/network.ts';

/** A line that has failed for less may only have lost a message. */
const PATIENCE_MS = 500;
const PROBE_MS = 250;

/** A zone's or a gateway's way to whichever process is the realm now. */
export class RealmLink {
  private readonly mesh: Network;
  private readonly log: Logger;
  private readonly greet: (realm: Peer<RealmCalls>) => void;
  private realm: Peer<RealmCalls> | undefined;

  /** `greet` sends the first message that each realm gets. */
  constructor(mesh: Network, log: Logger, greet: (realm: Peer<RealmCalls>) => void) {
    this.mesh = mesh;
    this.log = log;
    this.greet = greet;
  }

  get isUp(): boolean {
    const { failingSince = Number.POSITIVE_INFINITY } = this.mesh.lineTo(this.realm?.id) ?? {};
    return this.realm !== undefined && performance.now() - failingSince < PATIENCE_MS;
  }

  /** A lapsed lease changes nothing, as the same realm may take it again. */
  follow(id: string | undefined): void {
    if (id === undefined || id === this.realm?.id) return;
    if (this.realm) this.mesh.forget(this.realm.id);
    this.log.info({ realm: id }, 'the realm is found');
    this.mesh.lifeline = id;
    this.realm = this.mesh.peer<RealmCalls>(id);
    this.greet(this.realm);
  }

  /** For when the realm may have given this process up. */
  greetAgain(): void {
    if (this.realm) this.greet(this.realm);
  }

  readonly tell: Peer<RealmCalls>['tell'] = (name, request) => this.realm?.tell(name, request);

  /** It waits for a realm that is down, and rejects if another takes its place. */
  readonly call: Peer<RealmCalls>['call'] = (name, request) =>
    this.realm?.call(name, request) ?? Promise.reject(new BusyError('the realm is down'));

  /** Rejects as soon as the realm is seen to be down. It may still get the request later. */
  readonly callWhileUp: Peer<RealmCalls>['call'] = (name, request) =>
    new Promise((resolve, reject) => {
      const watch = setInterval(() => this.isUp || fail(new BusyError('the realm is down')), PROBE_MS);
      const fail = (error: Error): void => {
        clearInterval(watch);
        reject(error);
      };
      this.call(name, request)
        .then(resolve, fail)
        .finally(() => clearInterval(watch));
    });
}
