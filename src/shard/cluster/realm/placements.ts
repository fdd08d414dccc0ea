import type { Berth, GatewayCalls, Holding } from '../../../cluster/calls.ts';
import type { Mesh, Peer } from '../../../cluster/mesh.ts';
import type { CharacterRules } from '../../../messages/characters.ts';
import type { Carried } from '../../../messages/crossing.ts';
import { BusyError } from '../../../messages/errors.ts';
import type { Place } from '../../../messages/orders.ts';
import type { Checkpoint, CheckpointAnswer } from '../../../messages/realm.ts';
import type { Admission } from '../../../messages/zone.ts';
import type { Realm } from '../../../realm/realm.ts';
import type { Store } from '../../../realm/store/store.ts';
import { within } from '../node.ts';
import type { ServingZone, ZoneRegister } from './zone-register.ts';

const STRANDED = 'This part of the world is down. Stay connected: you will go on as soon as it is up.';
/** A zone that takes longer to answer counts as down, for one who wants to cross into it. */
const PROBE_MS = 1_000;
const MOST_DEFERRED = 1_000;

/** Where one live character is. */
export interface Placement {
  readonly id: number;
  berth: Berth;
  /** The one that has to save it. While there is none, all of it is on disk. */
  zone?: ServingZone;
  /** Its gateway is being asked to attach it. */
  isPlacing?: boolean;
  /** While it is on its way to a zone: what is to be done once it is in game there, or is known not to get there. */
  deferred?: (() => void)[];
  /** How often its zone has stopped waiting for leave to cross. */
  turnsBack?: number;
  /** Why it has to leave. */
  eviction?: string;
}

export interface PlacementOptions {
  readonly realm: () => Realm;
  readonly rules: CharacterRules;
  readonly store: Store;
  readonly zones: ZoneRegister;
  readonly mesh: Mesh;
  readonly onHandover: () => void;
}

/** R-ZONE-3 and R-ZONE-5: keeps each live character in at most one zone, and moves it on only from what is on disk. */
export class Placements {
  private readonly options: PlacementOptions;
  private readonly byId = new Map<number, Placement>();
  private readonly byBerth = new Map<string, Placement>();

  constructor(options: PlacementOptions) {
    this.options = options;
  }

  of(id: number): Placement | undefined {
    return this.byId.get(id);
  }

  at(gateway: string, key: number): Placement | undefined {
    return this.byBerth.get(`${gateway} ${key}`);
  }

  all(): Placement[] {
    return [...this.byId.values()];
  }

  admit(admission: Admission, berth: Berth): void {
    void this.place(this.add({ id: admission.profile.id, berth }), admission);
  }

  /** From a zone that has outlived the last realm. */
  adopt(zone: ServingZone, { profile, epoch, berth, mutedMs, refuses }: Holding): void {
    const { presence, society } = this.options.realm();
    const until = new Date(this.options.store.now() + mutedMs).toISOString();
    const mute = mutedMs > 0 ? { account: profile.account, reason: '', until } : undefined;
    presence.begin({ profile, epoch, address: berth.address, mute });
    if (refuses) society.adopt(profile.id, refuses);
    this.add({ id: profile.id, berth, zone });
  }

  evict(id: number, reason: string, staysInFight = false): void {
    const placement = this.byId.get(id);
    if (!placement) return;
    placement.eviction ??= reason;
    // It will get nowhere, and may have a GM's last words coming.
    this.comeToRest(placement);
    if (placement.zone) placement.zone.tell('evict', { id, reason, staysInFight });
    else if (!placement.isPlacing) this.end(placement);
  }

  /** R-CHAR-10. Resolves to true if the character is in combat, and is that connection's now. Otherwise it is evicted. */
  async takeOver(id: number, berth: Berth, reason: string): Promise<boolean> {
    const placement = this.byId.get(id);
    const zone = placement?.zone;
    if (placement && zone) {
      const gateway = this.options.mesh.peer<GatewayCalls>(berth.gateway);
      const attachment = await gateway.call('attach', { key: berth.key, zone: zone.id });
      if (!attachment) throw new BusyError('its connection has gone');
      const former = placement.berth;
      // Before the zone is asked, so that news of the former connection's end cannot end the new one.
      this.moveTo(placement, berth);
      placement.eviction = undefined;
      if (await zone.call('takeOver', { ...attachment, id, berth, reason }).catch(() => false)) {
        this.comeToRest(placement);
        return true;
      }
      this.moveTo(placement, former);
    }
    this.evict(id, reason);
    return false;
  }

  /** Does it now, or once a character that is between zones has got somewhere. */
  whenAtRest(placement: Placement, work: () => void): void {
    if (placement.deferred && placement.deferred.length < MOST_DEFERRED) placement.deferred.push(work);
    else work();
  }

  noteInGame(id: number): void {
    const placement = this.byId.get(id);
    if (placement) this.comeToRest(placement);
  }

  /** Undoes a `mayCross`, whether or not that has been answered. */
  noteTurnedBack(zone: ServingZone, id: number): void {
    const placement = this.byId.get(id);
    if (placement?.zone !== zone) return;
    placement.turnsBack = (placement.turnsBack ?? 0) + 1;
    this.comeToRest(placement);
  }

  /** Through its gateway, for one who is in no zone's world, or may be in none by now. */
  say(placement: Placement, lines: readonly string[]): void {
    this.gatewayOf(placement).tell('say', { key: placement.berth.key, lines });
  }

  /** R-ZONE-4: whether the zone of that place would take one more from another. */
  async canReach(place: Place): Promise<boolean> {
    const { mesh, realm, zones } = this.options;
    const target = zones.at(place);
    if (!target || realm().disk.failure || mesh.lineTo(target.id)?.failingSince !== undefined) return false;
    return (await within(PROBE_MS, target.call('hasRoom', {})).catch(() => false)) === true;
  }

  async mayCross(from: ServingZone, id: number, to: Place): Promise<boolean> {
    const turnsBack = this.byId.get(id)?.turnsBack;
    const isReachable = await this.canReach(to);
    const placement = this.byId.get(id);
    if (!isReachable || placement?.zone !== from || placement.turnsBack !== turnsBack) return false;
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
    // Stays are ended here, as one that goes on to another zone must not be.
    const writing = realm().presence.checkpoint(
      { ...checkpoint, saves: saves.map((save) => ({ ...save, released: false })) },
      noteNumber,
    );
    const done = writing.then((answer) => {
      if (answer.status !== 'saved') return answer;
      zone.saved = number;
      for (const { id, released, carried } of saves) if (released) this.noteReleased(id, carried, lastBatches.get(id));
      return answer;
    });
    zone.saving = done;
    return done;
  }

  /** Finds a zone for all who have none, those of a zone that is `lost` included. */
  placeStranded(lost?: ServingZone): void {
    for (const placement of this.all()) {
      const wasThere = lost !== undefined && placement.zone === lost;
      if (wasThere) placement.zone = undefined;
      if (wasThere || (!lost && !placement.zone && !placement.isPlacing)) this.placeAgain(placement, wasThere);
    }
  }

  private add(placement: Placement): Placement {
    this.byId.set(placement.id, placement);
    this.byBerth.set(`${placement.berth.gateway} ${placement.berth.key}`, placement);
    return placement;
  }

  private moveTo(placement: Placement, berth: Berth): void {
    if (this.byId.get(placement.id) !== placement) return;
    this.byBerth.delete(`${placement.berth.gateway} ${placement.berth.key}`);
    placement.berth = berth;
    this.add(placement);
  }

  private noteReleased(id: number, carried: Carried | undefined, after: number | undefined): void {
    const placement = this.byId.get(id);
    if (!placement) return;
    placement.zone = undefined;
    // Its zone has closed the connection, with its own reason.
    if (!carried) return this.end(placement, false);
    this.options.onHandover();
    this.placeAgain(placement, true, carried, after);
  }

  private placeAgain(placement: Placement, isNews: boolean, carried?: Carried, after?: number): void {
    const realm = this.options.realm();
    const stay = realm.presence.stayOf(placement.id);
    if (!stay || placement.eviction) return this.end(placement);
    void this.place(placement, realm.readmit(stay, placement.berth.route, carried), { after, isNews });
  }

  private async place(
    placement: Placement,
    admission: Admission,
    { after, isNews = true }: { after?: number; isNews?: boolean } = {},
  ): Promise<void> {
    const { rules, zones } = this.options;
    const { berth } = placement;
    const zone = zones.at(
      admission.carried ? admission.state.position : rules.entryPointOf(admission.profile, admission.state),
    );
    if (!zone) return isNews ? this.strand(placement) : undefined;

    placement.isPlacing = true;
    const attachment = await this.gatewayOf(placement)
      .call('attach', { key: berth.key, zone: zone.id, after })
      .catch(() => undefined);
    placement.isPlacing = false;
    if (!attachment || placement.eviction) return this.end(placement);
    if (zones.named(zone.name) !== zone) return this.placeAgain(placement, true);
    placement.zone = zone;
    zone.tell('admit', { ...attachment, admission, berth });
  }

  private async strand(placement: Placement): Promise<void> {
    this.comeToRest(placement);
    const isConnected = await this.gatewayOf(placement)
      .call('strand', { key: placement.berth.key, text: STRANDED })
      .catch(() => false);
    if (!isConnected && this.byId.get(placement.id) === placement) this.evict(placement.id, 'it hung up');
  }

  private end(placement: Placement, mustClose = true): void {
    const { id, berth, eviction: reason = 'it hung up' } = placement;
    this.byId.delete(id);
    this.byBerth.delete(`${berth.gateway} ${berth.key}`);
    if (mustClose) this.gatewayOf(placement).tell('close', { key: berth.key, reason, cause: 'plain' });
    this.options.realm().presence.end(id);
    this.comeToRest(placement);
  }

  private comeToRest(placement: Placement): void {
    const { deferred = [] } = placement;
    placement.deferred = undefined;
    for (const work of deferred) work();
  }

  private gatewayOf({ berth }: Placement): Peer<GatewayCalls> {
    return this.options.mesh.peer<GatewayCalls>(berth.gateway);
  }
}
