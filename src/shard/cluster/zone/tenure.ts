import { setTimeout as delay } from 'node:timers/promises';
import { refusalsOf } from '../../../../systems/actions/ties.ts';
import { Cameras } from '../../../adapters/spectator/cameras.ts';
import { BatchSender } from '../../../cluster/batch-stream.ts';
import type { Attachment, GatewayCalls, Holding, RealmCalls, ZoneCalls, ZoneTick } from '../../../cluster/calls.ts';
import type { Membership } from '../../../cluster/membership.ts';
import type { Handlers, Mesh } from '../../../cluster/mesh.ts';
import type { ClusterReport } from '../../../engine/commands.ts';
import { findInGame, NOBODY, positionOf } from '../../../engine/entities.ts';
import { Meter } from '../../../engine/meter.ts';
import type { Batch } from '../../../messages/batch.ts';
import { KnownKey } from '../../../messages/crossing.ts';
import type { Checkpoint, CheckpointAnswer, ZoneRequests } from '../../../messages/realm.ts';
import type { TickFigures } from '../../../messages/surveys.ts';
import type { Area } from '../../../settings/areas.ts';
import { Sightings } from '../../../zone/sightings.ts';
import { Zone } from '../../../zone/zone.ts';
import { PLAYS } from '../../adapters.ts';
import { busyClock, ioCharger } from '../../busy-clock.ts';
import { rssMb } from '../../heap.ts';
import { SlowTickWatch } from '../../slow-ticks.ts';
import { Ticker } from '../../ticker.ts';
import { FIGURES_EVERY_MS, type NodeOptions } from '../node.ts';
import type { RealmLink } from '../realm-link.ts';
import { type Guest, Seating } from './seating.ts';

/** Each is a whole view's worth of packets. */
const MOST_REBUILT_PER_TICK = 100;
const RETRY_MS = 200;
const RESUMED = 'You are back in play, from your last save.';
const NO_REALM = 'That cannot be done just now, as a part of the server is down. Try again in a moment.';

export interface TenureOptions extends NodeOptions {
  readonly area: Area;
  readonly epoch: number;
  readonly member: Membership;
  readonly mesh: Mesh;
  readonly link: RealmLink;
  readonly afterTick?: (figures: TickFigures, zone: Zone, departures: number) => void;
}

/** One world, for as long as this process holds its zone. */
export class Tenure {
  readonly zone: Zone;
  private readonly options: TenureOptions;
  private readonly meter = new Meter();
  private readonly seating: Seating;
  private readonly sightings: Sightings;
  private readonly cameras: Cameras;
  private readonly slowTicks: SlowTickWatch;
  private readonly ticker: Ticker;
  /** Those whose gateways do not take their packets yet, and those who depart in the next tick. */
  private readonly unopened = new Set<Guest>();
  private readonly departing: Guest[] = [];
  private readonly resuming = new WeakSet<Guest>();
  private unanswered: Checkpoint | undefined;
  private ticks: ZoneTick[] = [];
  private reportedAt: number | undefined;
  /** Until when the realm's word stands in for a lease, which cannot be renewed while NATS elects a leader. */
  private confirmedUntil = 0;
  private isOver = false;

  constructor(options: TenureOptions) {
    const { log, member, mesh, settings } = options;
    const { meter } = this;
    this.options = options;
    this.seating = new Seating((gateway) => new BatchSender(member.nats, settings, gateway, mesh.id));
    meter.open('receive');
    const gateway = (batch: Batch): void => send(batch);
    this.zone = new Zone({
      ...options,
      plays: PLAYS,
      realm: this.realmRequests(),
      gateway,
      meter,
      cluster: (report) => this.actOn(report),
    });
    this.sightings = new Sightings(this.zone.world);
    this.cameras = new Cameras({
      world: this.zone.world,
      meter,
      log,
      send: (footage) => options.link.call('footage', footage),
    });
    this.slowTicks = new SlowTickWatch(this.zone.world, log);
    const send = meter.timed('send', (batch: Batch) => this.send(batch));
    const tickZone = meter.timed('other', (zone: Zone) => {
      this.rebuildSome();
      zone.tick();
      this.cameras.afterTick();
    });
    const chargeIo = ioCharger(meter, busyClock);
    this.ticker = new Ticker(settings['world.tick_ms'], () => {
      if (!this.mayTick) return;
      const departures = this.departing.length;
      tickZone(this.zone);
      chargeIo();
      this.noteTick(meter.takeTick(), departures);
    });
  }

  /** R-ZONE-5: otherwise another process may be simulating the zone by now. */
  private get mayTick(): boolean {
    return this.options.member.hasValidLease || performance.now() < this.confirmedUntil;
  }

  start(): void {
    this.ticker.start();
  }

  /** Whatever is unsaved is dropped. */
  end(): void {
    this.isOver = true;
    this.ticker.stop();
    this.slowTicks.stop();
  }

  /** Stops the world, and resolves once all of it is on disk. */
  async saveAll(): Promise<void> {
    void this.zone.order({ kind: 'saveEveryone' });
    this.ticker.stop();
    this.cameras.close();
    // For the order, and for what players have asked since the last one.
    this.zone.tick();
    while (!this.isOver && !(await this.zone.checkpoints.sendLast())) await delay(RETRY_MS);
  }

  holdings(): Holding[] {
    const { world } = this.zone;
    const { Chatter, Social } = world.components;
    const released = new Set(this.unanswered?.saves.flatMap((save) => (save.released ? [save.id] : [])));
    return [...this.seating.guests.values()].map(({ admission, berth }) => {
      const { profile, epoch, mutedMs } = admission;
      const holding = {
        profile,
        epoch,
        berth,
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

  handlers(): Omit<Handlers<ZoneCalls>, 'stranger'> {
    const { seating, zone } = this;
    const receivePackets = this.meter.timed(
      'receive',
      ({ from, bytes, keysAndSizes }: { from: string } & Parameters<ZoneCalls['packets']>[0]) => {
        this.meter.count(keysAndSizes.length / 2);
        for (let at = 0, start = 0; at < keysAndSizes.length; start += keysAndSizes[at + 1], at += 2) {
          const seat = seating.at(from, keysAndSizes[at])?.admission.route.seat;
          if (seat !== undefined)
            zone.receive({ kind: 'packet', seat, bytes: bytes.subarray(start, start + keysAndSizes[at + 1]) });
        }
      },
    );
    return {
      admit: ({ admission, berth, ...attachment }) => {
        const isResumed = !admission.carried && attachment.known?.has(KnownKey.map);
        const guest = seating.seat({ ...admission, isResumed }, berth, attachment);
        this.unopened.add(guest);
        if (isResumed) this.resuming.add(guest);
        zone.receive({ kind: 'admit', admission: guest.admission });
      },
      evict: (request) => zone.receive({ kind: 'evict', ...request }),
      takeOver: ({ id, berth, reason, ...attachment }) => {
        const former = seating.guests.get(id);
        if (!former || !zone.isInCombat(id)) return false;
        const guest = seating.seat(former.admission, berth, attachment);
        this.unopened.add(guest);
        return zone.takeOver(id, guest.admission.route, reason);
      },
      order: (order) => zone.order(order),
      hasRoom: () => !zone.isFull && !zone.checkpoints.isFailing && this.mayTick && this.ticker.isAdvancing(),
      locate({ id }) {
        const player = findInGame(zone.world, id);
        return player === NOBODY ? undefined : positionOf(zone.world, player);
      },
      survey: ({ name, request }) => zone.surveyor.ask(name, request as never),
      slowTicks: () => this.slowTicks.report(),
      startCamera: (take) => this.cameras.start(take),
      stopCamera: ({ take }) => this.cameras.stop(take),
      packets: (request, from) => receivePackets({ ...request, from }),
      hangUp({ key }, from) {
        const guest = seating.at(from, key);
        if (guest) zone.receive({ kind: 'hangUp', seat: guest.admission.route.seat });
      },
      rebuild: ({ seats }, from) => {
        for (const { key, ...attachment } of seats) this.markForRebuilding(seating.at(from, key), attachment);
      },
    };
  }

  private markForRebuilding(guest: Guest | undefined, { token, known }: Attachment): void {
    if (!guest || token <= guest.token) return;
    Object.assign(guest, { token, known });
    this.unopened.add(guest);
  }

  /** Until its batch opens it, a gateway drops all that is sent to such a seat. */
  private rebuildSome(): void {
    let left = MOST_REBUILT_PER_TICK;
    for (const guest of this.unopened) {
      const { admission, known } = guest;
      if (!known || (this.zone.waiting.has(admission) && known.size > 0)) continue;
      if (!this.zone.waiting.has(admission))
        this.zone.obey({ kind: 'rebuildView', playerId: admission.profile.id, known });
      guest.known = undefined;
      if (--left === 0) return;
    }
  }

  private send(batch: Batch): void {
    const { seating, unopened, zone } = this;
    for (const guest of unopened) {
      // Its gateway would let its packets go, to a world that it is not in yet.
      const isEarly = guest.admission.carried && zone.waiting.has(guest.admission);
      if (guest.known || isEarly) continue;
      guest.share.openings.push([guest.berth.key, guest.token]);
      unopened.delete(guest);
      if (this.resuming.delete(guest))
        void zone.order({ kind: 'tell', playerId: guest.admission.profile.id, lines: [RESUMED] });
    }
    seating.send(batch, this.sightings.ofTick());

    for (const guest of this.departing.splice(0)) {
      guest.lastBatch = guest.share.sender.serial;
      this.unseat(guest);
    }
    for (const { seat, ...closing } of batch.closings) {
      const guest = seating.inSeat(seat) as Guest;
      this.options.mesh.peer<GatewayCalls>(guest.berth.gateway).tell('close', { key: guest.berth.key, ...closing });
      this.unseat(guest);
    }
  }

  private unseat(guest: Guest): void {
    this.unopened.delete(guest);
    this.seating.unseat(guest);
  }

  private actOn(report: ClusterReport): void {
    if (report.kind === 'announced') this.options.link.tell('announced', report);
    else void this.cross(report);
  }

  /** R-ZONE-3. The gateway holds the player's packets before it leaves, so that none falls between the zones. */
  private async cross({ playerId, to }: ClusterReport & { kind: 'atBorder' }): Promise<void> {
    const { link, mesh } = this.options;
    const guest = this.seating.guests.get(playerId);
    // A realm that was only slow may still say yes, and would keep the player's news for a zone that it never reaches.
    const takeBack = (): void => link.tell('turnedBack', { playerId });
    const mayCross = link.isUp && (await link.callWhileUp('mayCross', { playerId, to }).catch(takeBack));
    if (!guest || this.seating.at(guest.berth.gateway, guest.berth.key) !== guest) return;
    if (!mayCross) return void this.zone.obey({ kind: 'turnBack', playerId });
    // If the gateway has gone, the realm finds that out next.
    await mesh
      .peer<GatewayCalls>(guest.berth.gateway)
      .call('hold', guest.berth)
      .catch(() => {});
    // Its last requests get a tick of their own, as one for the character screen needs the seat that departing gives up.
    if (this.zone.world.commands.some((command) => command.kind === 'request' && command.playerId === playerId))
      await this.zone.order({ kind: 'tell', playerId, lines: [] });
    if (this.seating.guests.get(playerId) === guest && this.zone.obey({ kind: 'depart', playerId }))
      this.departing.push(guest);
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
        // The others tell the realm of a state, which a realm that returns must still hear.
        const isAsking = ['party', 'guild', 'contact', 'remark', 'whisper'].includes(report.kind);
        if (link.isUp || (!isAsking && report.kind !== 'status')) link.tell('social', request);
        else if (isAsking) void this.zone.order({ kind: 'tell', playerId, lines: [NO_REALM] });
      },
    };
  }

  /** The same one is sent until a realm answers, because one that died may have saved it. */
  private async checkpoint(checkpoint: Checkpoint): Promise<CheckpointAnswer> {
    const { guests } = this.seating;
    const leavers = checkpoint.saves.filter(({ released }) => released).map(({ id }) => [id, guests.get(id)] as const);
    const request: Parameters<RealmCalls['checkpoint']>[0] = {
      checkpoint,
      lastBatches: new Map(leavers.map(([id, guest]) => [id, guest?.lastBatch ?? 0])),
    };
    this.unanswered = checkpoint;
    while (!this.isOver) {
      const answer = await this.options.link.call('checkpoint', request).catch(() => delay(RETRY_MS));
      if (!answer) continue;
      this.unanswered = undefined;
      // One that is back already has a new entry.
      for (const [id, guest] of leavers) {
        const isDone = answer.status === 'saved' || (answer.status === 'refused' && answer.stale.includes(id));
        if (isDone && guests.get(id) === guest) guests.delete(id);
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
    // Never in the first tick, however slow, which comes before the realm is greeted.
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
        limitHits: zone.world.limitHits,
        rssMb: rssMb(),
      })
      .then(() => (this.confirmedUntil = now + member.leaseMs))
      .catch(() => {});
  }
}
