import { setTimeout as delay } from 'node:timers/promises';
import { refusalsOf } from '../../../../systems/social/social-state.ts';
import type { Batch } from '../../../contracts/batch.ts';
import type {
  Attachment,
  GatewayCalls,
  Holding,
  RealmCalls,
  ZoneCalls,
  ZoneGrant,
  ZoneTick,
} from '../../../contracts/cluster.ts';
import { KnownKey } from '../../../contracts/handoff.ts';
import type { TickFigures } from '../../../contracts/inspector.ts';
import type { Checkpoint, CheckpointAnswer, ZoneRequests } from '../../../contracts/realm.ts';
import type { ClusterReport } from '../../../engine/commands.ts';
import { findInGame, NOBODY, positionOf } from '../../../engine/entities.ts';
import type { Handlers } from '../../../links/link.ts';
import type { LeaseView, Network } from '../../../links/network.ts';
import { KnownTracker } from '../../../roles/zone/known-tracker.ts';
import { Zone } from '../../../roles/zone/zone.ts';
import type { Area } from '../../../settings/areas.ts';
import { rssMb } from '../../heap.ts';
import { hostZone, type ZoneHost, type ZoneHostOptions } from '../../hosts/zone.ts';
import { SlowTickWatch } from '../../slow-ticks.ts';
import { FIGURES_EVERY_MS, type NodeOptions } from '../node.ts';
import type { RealmLink } from '../realm-link.ts';
import { SeatMap, type ZonePlayer } from './seat-map.ts';

/** Each rebuild sends a whole view's worth of packets. */
const MAX_REBUILT_PER_TICK = 100;
const RETRY_MS = 200;
const RESUMED = 'You are back in play, from your last save.';
const NO_REALM = 'That cannot be done just now, as a part of the server is down. Try again in a moment.';

export interface ClusterZoneOptions extends NodeOptions, ZoneGrant, Pick<ZoneHostOptions, 'busyClock'> {
  readonly area: Area;
  readonly member: LeaseView;
  readonly mesh: Network;
  readonly link: RealmLink;
  /** Whether its owner has called `tick` lately, and goes on doing so. */
  readonly isTicking: () => boolean;
  readonly afterTick?: (figures: TickFigures, zone: Zone, departures: number) => void;
}

/** One world, for as long as this process holds its zone. */
export class ClusterZone {
  readonly zone: Zone;
  private readonly options: ClusterZoneOptions;
  private readonly host: ZoneHost;
  private readonly seatMap: SeatMap;
  private readonly knownTracker: KnownTracker;
  private readonly slowTicks: SlowTickWatch;
  /** Players whose gateways still drop this zone's packets for them, and players who depart in the next tick. */
  private readonly unopened = new Set<ZonePlayer>();
  private readonly departing: ZonePlayer[] = [];
  private readonly resuming = new WeakSet<ZonePlayer>();
  private unanswered: Checkpoint | undefined;
  private ticks: ZoneTick[] = [];
  private reportedAt: number | undefined;
  /** Until when the realm's confirmation replaces a valid lease, which cannot be renewed while NATS elects a leader. */
  private confirmedUntil = 0;
  private isOver = false;

  constructor(options: ClusterZoneOptions) {
    const { link, log, mesh } = options;
    this.options = options;
    this.seatMap = new SeatMap((gateway) => mesh.batchesTo(gateway));
    this.host = hostZone({
      ...options,
      realm: this.realmRequests(),
      wallClock: Date.now,
      cluster: (report) => this.actOn(report),
      beforeTick: () => this.rebuildSome(),
      sendCameraOutput: (output) => link.call('cameraOutput', output),
      deliver: (batch) => {
        this.send(batch);
        return 0;
      },
    });
    this.zone = this.host.zone;
    this.knownTracker = new KnownTracker(this.zone.world);
    this.slowTicks = new SlowTickWatch(this.zone.world, log);
  }

  /** R-ZONE-5: otherwise another process may be simulating the zone by now. */
  private get mayTick(): boolean {
    return this.options.member.hasValidLease || performance.now() < this.confirmedUntil;
  }

  tick(): void {
    if (!this.mayTick) return;
    const departures = this.departing.length;
    this.noteTick(this.host.tick(), departures);
  }

  /** Whatever is unsaved is dropped. */
  end(): void {
    this.isOver = true;
    this.slowTicks.stop();
  }

  /** Resolves once all of the world is on disk. Stop ticking it first. */
  async saveAll(): Promise<void> {
    void this.zone.order({ kind: 'saveEveryone' });
    this.host.cameras.close();
    // For the order, and for what players have asked since the last one.
    this.zone.tick();
    while (!this.isOver && !(await this.zone.checkpoints.sendLast())) await delay(RETRY_MS);
  }

  holdings(): Holding[] {
    const { world } = this.zone;
    const { Chatter, Social } = world.components;
    const released = new Set(this.unanswered?.saves.flatMap((save) => (save.released ? [save.id] : [])));
    return [...this.seatMap.players.values()].map(({ admission, connectionRef }) => {
      const { profile, epoch, mutedMs } = admission;
      const holding = {
        profile,
        epoch,
        connectionRef,
        mutedMs,
        releasedIn: released.has(profile.id) ? this.unanswered?.number : undefined,
      };
      const player = findInGame(world, profile.id);
      if (player === NOBODY) return holding;
      return {
        ...holding,
        mutedMs: Chatter.mutedUntil[player] - world.now,
        refuses: refusalsOf(world, player),
        party: Social.party[player],
      };
    });
  }

  handlers(): Omit<Handlers<ZoneCalls>, 'stranger' | 'prepareReload' | 'commitReload'> {
    const { seatMap, zone } = this;
    const receivePackets = this.host.timeInput(
      ({ from, bytes, keysAndSizes }: { from: string } & Parameters<ZoneCalls['packets']>[0]) => {
        for (let at = 0, start = 0; at < keysAndSizes.length; start += keysAndSizes[at + 1], at += 2) {
          const seat = seatMap.at(from, keysAndSizes[at])?.admission.route.seat;
          if (seat !== undefined)
            zone.receive({ kind: 'packet', seat, bytes: bytes.subarray(start, start + keysAndSizes[at + 1]) });
        }
        return keysAndSizes.length / 2;
      },
    );
    return {
      admit: ({ admission, connectionRef, ...attachment }) => {
        const isResumed = !admission.handoff && attachment.known?.has(KnownKey.map);
        const zonePlayer = seatMap.seat({ ...admission, isResumed }, connectionRef, attachment);
        this.unopened.add(zonePlayer);
        if (isResumed) this.resuming.add(zonePlayer);
        zone.receive({ kind: 'admit', admission: zonePlayer.admission });
      },
      evict: (request) => zone.receive({ kind: 'evict', ...request }),
      drop: ({ id }) => zone.receive({ kind: 'drop', id }),
      takeOver: ({ id, connectionRef, reason, ...attachment }) => {
        const former = seatMap.players.get(id);
        if (!former || !zone.mayTakeOver(id, connectionRef.route)) return false;
        const zonePlayer = seatMap.seat(former.admission, connectionRef, attachment);
        this.unopened.add(zonePlayer);
        return zone.takeOver(id, zonePlayer.admission.route, reason);
      },
      order: (order) => zone.order(order),
      hasRoom: () => !zone.isFull && !zone.checkpoints.isFailing && this.mayTick && this.options.isTicking(),
      locate({ id }) {
        const player = findInGame(zone.world, id);
        return player === NOBODY ? undefined : positionOf(zone.world, player);
      },
      askInspector: ({ name, request }) => zone.inspector.ask(name, request as never),
      slowTicks: () => this.slowTicks.report(),
      startCamera: (job) => this.host.cameras.start(job),
      stopCamera: ({ jobId }) => this.host.cameras.stop(jobId),
      packets: (request, from) => receivePackets({ ...request, from }),
      hangUp({ key, isDropped }, from) {
        const zonePlayer = seatMap.at(from, key);
        if (zonePlayer) zone.receive({ kind: 'hangUp', seat: zonePlayer.admission.route.seat, isDropped });
      },
      rebuild: ({ seats }, from) => {
        for (const { key, ...attachment } of seats) this.markForRebuilding(seatMap.at(from, key), attachment);
      },
    };
  }

  private markForRebuilding(zonePlayer: ZonePlayer | undefined, { token, known }: Attachment): void {
    if (!zonePlayer || token <= zonePlayer.token) return;
    Object.assign(zonePlayer, { token, known });
    this.unopened.add(zonePlayer);
  }

  /** Until its batch opens it, a gateway drops all that is sent to such a seat. */
  private rebuildSome(): void {
    let left = MAX_REBUILT_PER_TICK;
    for (const zonePlayer of this.unopened) {
      const { admission, known } = zonePlayer;
      if (!known || (this.zone.waiting.has(admission) && known.size > 0)) continue;
      if (!this.zone.waiting.has(admission))
        this.zone.submitClusterCommand({ kind: 'rebuildView', playerId: admission.profile.id, known });
      zonePlayer.known = undefined;
      if (--left === 0) return;
    }
  }

  private send(batch: Batch): void {
    const { seatMap, unopened, zone } = this;
    for (const zonePlayer of unopened) {
      // Opening the seat now would release the player's held packets to a world that it has not entered.
      const isEarly = zonePlayer.admission.handoff && zone.waiting.has(zonePlayer.admission);
      if (zonePlayer.known || isEarly) continue;
      zonePlayer.share.openings.push([zonePlayer.connectionRef.key, zonePlayer.token]);
      unopened.delete(zonePlayer);
      if (this.resuming.delete(zonePlayer))
        void zone.order({ kind: 'tell', playerId: zonePlayer.admission.profile.id, lines: [RESUMED] });
    }
    seatMap.send(batch, this.knownTracker.ofTick());

    for (const zonePlayer of this.departing.splice(0)) {
      zonePlayer.lastBatch = zonePlayer.share.sender.serial;
      this.unseat(zonePlayer);
    }
    for (const { seat, ...closing } of batch.closings) {
      const zonePlayer = seatMap.inSeat(seat) as ZonePlayer;
      this.options.mesh
        .peer<GatewayCalls>(zonePlayer.connectionRef.gateway)
        .tell('close', { key: zonePlayer.connectionRef.key, ...closing });
      this.unseat(zonePlayer);
    }
  }

  private unseat(zonePlayer: ZonePlayer): void {
    this.unopened.delete(zonePlayer);
    this.seatMap.unseat(zonePlayer);
  }

  private actOn(report: ClusterReport): void {
    if (report.kind === 'announced') this.options.link.tell('announced', report);
    else void this.handOff(report);
  }

  /** R-ZONE-3. The gateway holds the player's packets before it leaves, so that none falls between the zones. */
  private async handOff({ playerId, to }: ClusterReport & { kind: 'atBorder' }): Promise<void> {
    const { link, mesh } = this.options;
    const zonePlayer = this.seatMap.players.get(playerId);
    // A slow realm may still agree, and would then hold the player's notifications for a handoff that never happens.
    const takeBack = (): void => link.tell('turnedBack', { playerId });
    const mayHandOff = link.isUp && (await link.callWhileUp('mayHandOff', { playerId, to }).catch(takeBack));
    if (!zonePlayer || this.seatMap.at(zonePlayer.connectionRef.gateway, zonePlayer.connectionRef.key) !== zonePlayer)
      return;
    if (!mayHandOff) return void this.zone.submitClusterCommand({ kind: 'turnBack', playerId });
    // If the gateway has gone, the realm finds that out next.
    await mesh
      .peer<GatewayCalls>(zonePlayer.connectionRef.gateway)
      .call('hold', zonePlayer.connectionRef)
      .catch(() => {});
    // Its last requests get a tick of their own, as one for the character screen needs the seat that departing gives up.
    if (this.zone.world.commands.some((command) => command.kind === 'request' && command.playerId === playerId))
      await this.zone.order({ kind: 'tell', playerId, lines: [] });
    if (
      this.seatMap.players.get(playerId) === zonePlayer &&
      this.zone.submitClusterCommand({ kind: 'depart', playerId })
    )
      this.departing.push(zonePlayer);
  }

  private realmRequests(): ZoneRequests {
    const { link } = this.options;
    return {
      checkpoint: (checkpoint) => this.checkpoint(checkpoint),
      playerCommand: (request) =>
        link.isUp
          ? link.call('playerCommand', request).then(
              () => [],
              () => [NO_REALM],
            )
          : Promise.resolve([NO_REALM]),
      social: (request) => {
        const { playerId, report } = request;
        // Other reports describe state, which the realm must still get when it is back.
        const isAsking = ['party', 'guild', 'contact', 'remark', 'whisper'].includes(report.kind);
        if (link.isUp || (!isAsking && report.kind !== 'status')) link.tell('social', request);
        else if (isAsking) void this.zone.order({ kind: 'tell', playerId, lines: [NO_REALM] });
      },
    };
  }

  /** The same one is sent until a realm answers, because one that died may have saved it. */
  private async checkpoint(checkpoint: Checkpoint): Promise<CheckpointAnswer> {
    const { players } = this.seatMap;
    const leavers = checkpoint.saves.filter(({ released }) => released).map(({ id }) => [id, players.get(id)] as const);
    const request: Parameters<RealmCalls['checkpoint']>[0] = {
      checkpoint,
      lastBatches: new Map(leavers.map(([id, zonePlayer]) => [id, zonePlayer?.lastBatch ?? 0])),
    };
    this.unanswered = checkpoint;
    while (!this.isOver) {
      const answer = await this.options.link.call('checkpoint', request).catch(() => delay(RETRY_MS));
      if (!answer) continue;
      this.unanswered = undefined;
      // A character that has entered again has a new entry, which must stay.
      for (const [id, zonePlayer] of leavers) {
        const isDone = answer.status === 'saved' || (answer.status === 'refused' && answer.stale.includes(id));
        if (isDone && players.get(id) === zonePlayer) players.delete(id);
      }
      return answer;
    }
    return { status: 'failed', cause: 'another process has the zone' };
  }

  private noteTick(times: ZoneTick, departures: number): void {
    const { afterTick, link, member } = this.options;
    const { zone } = this;
    const players = zone.world.names.size;
    const figures = { ...times, players, gatewaysMs: [], connections: 0, bytesIn: 0, bytesOut: 0 };
    zone.admissionPace.noteTick(times.totalMs);
    this.slowTicks.add(figures);
    afterTick?.(figures, zone, departures);
    this.ticks.push(times);
    const now = performance.now();
    this.reportedAt ??= now;
    if (now - this.reportedAt < FIGURES_EVERY_MS) return;
    this.reportedAt = now;
    const ticks = this.ticks.splice(0);
    if (!link.isUp) return;
    link
      .call('zoneFigures', {
        ticks,
        players,
        queued: zone.waiting.size,
        instances: zone.world.components.Instance.all.size,
        limitHits: zone.world.limitHits,
        rssMb: rssMb(),
      })
      .then(() => (this.confirmedUntil = now + member.leaseMs))
      .catch(() => {});
  }
}
