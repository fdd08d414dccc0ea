import { BusyError } from '../../../base/errors.ts';
import type { CharacterRules } from '../../../contracts/characters.ts';
import type { Connected, ConnectionRef, GatewayCalls, Holding } from '../../../contracts/cluster.ts';
import type { HandoffState } from '../../../contracts/handoff.ts';
import type { Place } from '../../../contracts/orders.ts';
import type { Checkpoint, CheckpointAnswer } from '../../../contracts/realm.ts';
import type { Admission } from '../../../contracts/zone.ts';
import type { Peer } from '../../../links/link.ts';
import type { Network } from '../../../links/network.ts';
import type { Realm } from '../../../roles/realm/realm.ts';
import type { Store } from '../../../roles/realm/store/store.ts';
import { answerWithin } from '../node.ts';
import type { ServingZone, ZoneRegistry } from './zone-registry.ts';

const STRANDED = 'This part of the world is down. Stay connected: you will go on as soon as it is up.';
/** A zone that takes longer to answer counts as down, for one who wants to cross into it. */
const PROBE_MS = 1_000;
const MAX_DEFERRED = 1_000;

/** Where one live character is. */
export interface Placement {
  readonly id: number;
  connectionRef: ConnectionRef;
  /** The zone that must save the character. While there is none, its whole state is on disk. */
  zone?: ServingZone;
  /** Its gateway is being asked to attach it. */
  isPlacing?: boolean;
  /** While it is on its way to a zone: what is to be done once it is in game there, or is known not to get there. */
  deferred?: (() => void)[];
  /** How often its zone has given up waiting for permission to hand it off. */
  timesTurnedBack?: number;
  /** Why it has to leave. */
  eviction?: string;
}

export interface PlacementOptions {
  readonly realm: () => Realm;
  readonly rules: CharacterRules;
  readonly store: Store;
  readonly zones: ZoneRegistry;
  readonly mesh: Network;
  readonly onHandoff: () => void;
}

const connectionKey = ({ gateway, key }: Pick<ConnectionRef, 'gateway' | 'key'>): string => `${gateway} ${key}`;

/** R-ZONE-3 and R-ZONE-5: keeps each live character in at most one zone, and moves it on only from what is on disk. */
export class Placements {
  private readonly options: PlacementOptions;
  private readonly byId = new Map<number, Placement>();
  private readonly byConnection = new Map<string, Placement>();

  constructor(options: PlacementOptions) {
    this.options = options;
  }

  of(id: number): Placement | undefined {
    return this.byId.get(id);
  }

  at(gateway: string, key: number): Placement | undefined {
    return this.byConnection.get(connectionKey({ gateway, key }));
  }

  all(): Placement[] {
    return [...this.byId.values()];
  }

  admit(admission: Admission, connectionRef: ConnectionRef): void {
    void this.place(this.add({ id: admission.profile.id, connectionRef }), admission);
  }

  /** From a zone that has outlived the last realm. */
  adopt(zone: ServingZone, { profile, epoch, connectionRef, mutedMs, refuses }: Holding): void {
    const { presence, socialService } = this.options.realm();
    const until = new Date(this.options.store.now() + mutedMs).toISOString();
    const mute = mutedMs > 0 ? { account: profile.account, reason: '', until } : undefined;
    presence.begin({ profile, epoch, address: connectionRef.address, mute });
    if (refuses) socialService.adopt(profile.id, refuses);
    this.add({ id: profile.id, connectionRef, zone });
  }

  evict(id: number, reason: string, staysInFight = false): void {
    const placement = this.byId.get(id);
    if (!placement) return;
    placement.eviction ??= reason;
    // It will reach no other zone, and a deferred message may give the reason for a kick.
    this.runDeferred(placement);
    if (placement.zone) placement.zone.tell('evict', { id, reason, staysInFight });
    else if (!placement.isPlacing) this.end(placement);
  }

  /** R-RECONNECT-1: its zone holds it for a while, if its client can come back through another gateway. */
  drop(placement: Placement, reason: string): void {
    if (!placement.zone) return this.evict(placement.id, reason);
    placement.eviction ??= reason;
    this.runDeferred(placement);
    placement.zone.tell('drop', { id: placement.id });
  }

  /** A realm that has restarted learns its players' reconnect keys from their gateways. */
  noteConnected({ id, principal, connectionRef: { gateway, key, route, address } }: Connected): void {
    const placement = this.at(gateway, key);
    if (placement?.id === id && !placement.eviction)
      this.options.realm().presence.noteConnection(id, route, address, principal);
  }

  /** R-CHAR-10. Resolves to true if the character is in combat or reconnecting, and is that connection's now. Otherwise it is evicted. */
  async takeOver(id: number, connectionRef: ConnectionRef, reason: string): Promise<boolean> {
    const placement = this.byId.get(id);
    const zone = placement?.zone;
    if (placement && zone) {
      const attachment = await this.gatewayOf({ connectionRef }).call('attach', {
        key: connectionRef.key,
        zone: zone.id,
      });
      if (!attachment) throw new BusyError('its connection has gone');
      const former = placement.connectionRef;
      // Before the zone is asked, so that a late hang-up of the old connection cannot end the new one.
      this.moveTo(placement, connectionRef);
      placement.eviction = undefined;
      if (await zone.call('takeOver', { ...attachment, id, connectionRef, reason }).catch(() => false)) {
        this.runDeferred(placement);
        return true;
      }
      this.moveTo(placement, former);
    }
    this.evict(id, reason);
    return false;
  }

  /** Runs `work` now or, for a character that is between zones, once it has arrived or been turned back. */
  afterHandoff(placement: Placement, work: () => void): void {
    if (placement.deferred && placement.deferred.length < MAX_DEFERRED) placement.deferred.push(work);
    else work();
  }

  noteInGame(id: number): void {
    const placement = this.byId.get(id);
    if (placement) this.runDeferred(placement);
  }

  /** Undoes a `mayHandOff`, whether or not that has been answered. */
  noteTurnedBack(zone: ServingZone, id: number): void {
    const placement = this.byId.get(id);
    if (placement?.zone !== zone) return;
    placement.timesTurnedBack = (placement.timesTurnedBack ?? 0) + 1;
    this.runDeferred(placement);
  }

  /** Through its gateway, for one who is in no zone's world, or may be in none by now. */
  say(placement: Placement, lines: readonly string[]): void {
    this.gatewayOf(placement).tell('say', { key: placement.connectionRef.key, lines });
  }

  /** R-ZONE-4: whether the zone of that place would take one more from another. */
  async canReach(place: Place): Promise<boolean> {
    const { mesh, realm, zones } = this.options;
    const target = zones.at(place);
    if (!target || realm().disk.failure || mesh.lineTo(target.id)?.failingSince !== undefined) return false;
    return (await answerWithin(PROBE_MS, target.call('hasRoom', {}))) === true;
  }

  async mayHandOff(from: ServingZone, id: number, to: Place): Promise<boolean> {
    const timesTurnedBack = this.byId.get(id)?.timesTurnedBack;
    const isReachable = await this.canReach(to);
    const placement = this.byId.get(id);
    if (!isReachable || placement?.zone !== from || placement.timesTurnedBack !== timesTurnedBack) return false;
    placement.deferred ??= [];
    return true;
  }

  async checkpoint(
    zone: ServingZone,
    checkpoint: Checkpoint,
    lastBatches: ReadonlyMap<number, number>,
  ): Promise<CheckpointAnswer> {
    const { realm, store } = this.options;
    const { number, saves } = checkpoint;
    if (number <= zone.saved) return { status: 'saved' };
    const noteNumber = (): void => void store.zones.put(zone.name, { holder: zone.id, saved: number });
    // Sessions are ended here and not by the checkpoint, as that of a player in a handoff must go on.
    const writing = realm().presence.checkpoint(
      { ...checkpoint, saves: saves.map((save) => ({ ...save, released: false })) },
      noteNumber,
    );
    const done = writing.then((answer) => {
      if (answer.status !== 'saved') return answer;
      zone.saved = number;
      for (const { id, released, handoff } of saves) if (released) this.noteReleased(id, handoff, lastBatches.get(id));
      return answer;
    });
    zone.saving = done;
    return done;
  }

  /** Finds a zone for every player who has none, or whose zone is `lost`. */
  placeStranded(lost?: ServingZone): void {
    for (const placement of this.all()) {
      const wasThere = lost !== undefined && placement.zone === lost;
      if (wasThere) placement.zone = undefined;
      if (wasThere || (!lost && !placement.zone && !placement.isPlacing)) this.placeAgain(placement, wasThere);
    }
  }

  private add(placement: Placement): Placement {
    this.byId.set(placement.id, placement);
    this.byConnection.set(connectionKey(placement.connectionRef), placement);
    return placement;
  }

  private moveTo(placement: Placement, connectionRef: ConnectionRef): void {
    if (this.byId.get(placement.id) !== placement) return;
    this.byConnection.delete(connectionKey(placement.connectionRef));
    placement.connectionRef = connectionRef;
    this.add(placement);
  }

  private noteReleased(id: number, handoff: HandoffState | undefined, after: number | undefined): void {
    const placement = this.byId.get(id);
    if (!placement) return;
    placement.zone = undefined;
    // Its zone has closed the connection, with its own reason.
    if (!handoff) return this.end(placement, false);
    this.options.onHandoff();
    this.placeAgain(placement, true, handoff, after);
  }

  private placeAgain(placement: Placement, shouldNotify: boolean, handoff?: HandoffState, after?: number): void {
    const realm = this.options.realm();
    const playerSession = realm.presence.playerSessionOf(placement.id);
    if (!playerSession || placement.eviction) return this.end(placement);
    void this.place(placement, realm.readmit(playerSession, placement.connectionRef.route, handoff), {
      after,
      shouldNotify,
    });
  }

  private async place(
    placement: Placement,
    admission: Admission,
    { after, shouldNotify = true }: { after?: number; shouldNotify?: boolean } = {},
  ): Promise<void> {
    const { rules, zones } = this.options;
    const { connectionRef } = placement;
    const zone = zones.at(
      admission.handoff ? admission.state.position : rules.entryPointOf(admission.profile, admission.state),
    );
    if (!zone) return shouldNotify ? this.strand(placement) : undefined;

    placement.isPlacing = true;
    const attachment = await this.gatewayOf(placement)
      .call('attach', { key: connectionRef.key, zone: zone.id, after })
      .catch(() => undefined);
    placement.isPlacing = false;
    if (!attachment || placement.eviction) return this.end(placement);
    if (zones.named(zone.name) !== zone) return this.placeAgain(placement, true);
    placement.zone = zone;
    zone.tell('admit', { ...attachment, admission, connectionRef });
  }

  private async strand(placement: Placement): Promise<void> {
    this.runDeferred(placement);
    const isConnected = await this.gatewayOf(placement)
      .call('strand', { key: placement.connectionRef.key, text: STRANDED })
      .catch(() => false);
    if (!isConnected && this.byId.get(placement.id) === placement) this.evict(placement.id, 'it hung up');
  }

  private end(placement: Placement, mustClose = true): void {
    const { id, connectionRef, eviction: reason = 'it hung up' } = placement;
    this.byId.delete(id);
    this.byConnection.delete(connectionKey(connectionRef));
    if (mustClose) this.gatewayOf(placement).tell('close', { key: connectionRef.key, reason, cause: 'plain' });
    this.options.realm().presence.end(id);
    this.runDeferred(placement);
  }

  private runDeferred(placement: Placement): void {
    const { deferred = [] } = placement;
    placement.deferred = undefined;
    for (const work of deferred) work();
  }

  private gatewayOf({ connectionRef }: Pick<Placement, 'connectionRef'>): Peer<GatewayCalls> {
    return this.options.mesh.peer<GatewayCalls>(connectionRef.gateway);
  }
}
