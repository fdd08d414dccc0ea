import type { Logger } from 'pino';
import { isDroppedLine } from '../../../systems/chat/chat.ts';
import { createGameWorld, SYSTEMS } from '../../../systems/index.ts';
import { swapTables } from '../../../systems/reload/reload.ts';
import { isInCombat } from '../../../systems/session/linkdead.ts';
import { populate } from '../../../systems/spawning/populate.ts';
import { MalformedError } from '../../base/errors.ts';
import type { Batch, Closing } from '../../contracts/batch.ts';
import type { Order, OrderOutcome } from '../../contracts/orders.ts';
import type { Route, ZoneRequests } from '../../contracts/realm.ts';
import type { Admission, ZoneMessage } from '../../contracts/zone.ts';
import type { Meter } from '../../ecs/meter.ts';
import type { ClusterCommand, ClusterReport, RecordedCommand, Report } from '../../engine/commands.ts';
import { findInGame, NOBODY } from '../../engine/entities.ts';
import { schedule } from '../../engine/schedule.ts';
import type { World, WorldOptions } from '../../engine/world.ts';
import type { ZoneCodecFactory } from '../../engine/zone-codec.ts';
import type { Listener } from '../../scripting/runtime/script-events.ts';
import { Scripts } from '../../scripting/scripts.ts';
import type { Content } from '../../tables/content.ts';
import { AdmissionPace } from './admission-pace.ts';
import { BatchWriter } from './batch-writer.ts';
import { Checkpoints } from './checkpoints.ts';
import { ZoneCodecs } from './codecs.ts';
import { Inspector } from './inspector.ts';
import type { Journal, TableChange } from './journal.ts';
import { LoginQueue } from './login-queue.ts';
import { logScriptNotifications } from './script-log.ts';

export interface ZoneOptions extends WorldOptions {
  /** Indexed by dialect. */
  readonly codecs: readonly ZoneCodecFactory[];
  readonly realm: ZoneRequests;
  readonly gateway: (batch: Batch) => void;
  readonly meter: Meter;
  readonly log: Logger;
  readonly journal?: Journal;
  /** Unix milliseconds. A replay has none, as the time is in its recording. */
  readonly wallClock?: () => number;
  /** Receives cluster reports. Only a zone with an `area` needs it. */
  readonly cluster?: (report: ClusterReport) => void;
}

const MAX_CLOCK_ERROR_MS = 1_000;
const LOST_LOOT_WARNING_MS = 60_000;

/** Runs a world's tick. It has no access to sockets, cipher keys or the disk. */
export class Zone {
  readonly world: World;
  readonly checkpoints: Checkpoints;
  readonly scripts: Scripts;
  readonly inspector: Inspector;
  readonly admissionPace: AdmissionPace;
  readonly waiting = new LoginQueue();
  readonly codecs: ZoneCodecs;
  private readonly journal: Journal | undefined;
  private readonly wallClock: ZoneOptions['wallClock'];
  private readonly gateway: (batch: Batch) => void;
  private readonly cluster: ZoneOptions['cluster'];
  private readonly realm: ZoneRequests;
  private readonly log: Logger;
  private readonly runSystems: (world: World) => void;
  private readonly encode: (closings: Closing[]) => Batch;
  private readonly answerQuery: (inspector: Inspector) => void;
  private readonly save: (checkpoints: Checkpoints) => void;

  /** Everyone admitted or waiting to be. The linkdead have no seat. */
  private readonly bySeat = new Map<number, Admission>();
  private readonly byId = new Map<number, Admission>();
  private closings: Closing[] = [];
  /** The resolvers of the orders queued for the next tick, by serial number. */
  private readonly unanswered = new Map<number, (outcome: OrderOutcome) => void>();
  private lastSerial = 0;
  private lostLootReported = 0;
  private quietUntil = 0;

  constructor(options: ZoneOptions) {
    const { meter } = options;
    this.world = createGameWorld(options);
    populate(this.world);
    this.wallClock = options.wallClock;
    if (this.wallClock) this.world.unixMsAtZero = this.wallClock() - this.world.now;
    const writer = new BatchWriter(this.world);
    this.codecs = new ZoneCodecs(options.codecs, this.world, writer);
    this.gateway = options.gateway;
    this.cluster = options.cluster;
    this.realm = options.realm;
    this.log = options.log;
    this.journal = options.journal;
    this.admissionPace = new AdmissionPace(options.settings);
    this.checkpoints = new Checkpoints(this.world, options.realm, this.log, (id) =>
      this.evict(id, 'admitted elsewhere'),
    );
    const logNotification = logScriptNotifications(this.log);
    const tell: Listener = (notification) => {
      if (notification.kind === 'timedOut') this.journal?.scriptTimedOut(notification.script, notification.actionsDone);
      logNotification(notification);
    };
    this.scripts = new Scripts({ world: this.world, meter, builtIns: SYSTEMS, tell });
    this.runSystems = schedule(this.scripts.systems, meter);
    this.encode = meter.timed('encode', (closings) => {
      meter.count(this.world.events.length);
      return writer.write(this.codecs, closings);
    });
    this.save = meter.timed('save', (checkpoints) => meter.count(checkpoints.afterTick()));
    this.inspector = new Inspector(this.world, this.scripts);
    this.answerQuery = meter.timed('console', (inspector) => inspector.afterTick());
  }

  get isFull(): boolean {
    return this.byId.size >= this.world.settings['limits.players'];
  }

  receive(message: ZoneMessage): void {
    switch (message.kind) {
      case 'packet':
        return this.decode(message.seat, message.bytes);
      case 'admit':
        return this.enqueue(message.admission);
      case 'evict':
        return message.staysInFight
          ? this.disconnect(message.id, message.reason)
          : this.evict(message.id, message.reason);
      case 'drop':
        return this.hangUp(this.byId.get(message.id), true);
      case 'scripts':
        this.journal?.scripts(message.changes);
        return this.scripts.load(message.changes);
      case 'hangUp':
        return this.hangUp(this.bySeat.get(message.seat), message.isDropped);
    }
  }

  /** Records a command and queues it for the next tick. */
  submit(command: RecordedCommand): void {
    this.journal?.command(command);
    this.world.commands.push(command);
  }

  /** Call it between ticks, and `checkRoomFor` first. `content` is the world's with the patch applied. */
  swapTables(change: TableChange, content: Content): void {
    if (change.patch.length + Object.keys(change.settings).length === 0) return;
    const before = this.world.content;
    this.journal?.tables(change);
    Object.assign(this.world.settings, change.settings);
    swapTables(this.world, content);
    this.scripts.noteTables(before);
  }

  isInCombat(id: number): boolean {
    return this.isInGame(id) && isInCombat(this.world, findInGame(this.world, id));
  }

  /** A client that reconnects gets its player back in any case, and a new one only in combat (R-CHAR-10). */
  mayTakeOver(id: number, { isResuming }: Route): boolean {
    return isResuming ? this.isInGame(id) : this.isInCombat(id);
  }

  /** Moves the player to the new connection and returns true, if it may. Otherwise evicts the player. */
  takeOver(id: number, route: Route, reason: string): boolean {
    const admission = this.byId.get(id);
    if (!admission || !this.mayTakeOver(id, route)) {
      this.evict(id, reason);
      return false;
    }
    if (this.closeSeat(id, reason, 'plain')) this.submit({ kind: 'linkdead', playerId: id });
    this.seat({ ...admission, route });
    this.submit({ kind: 'takeOver', playerId: id, route });
    return true;
  }

  /** Returns false if the player is not here. `depart` frees the seat without closing its connection. */
  submitClusterCommand(command: ClusterCommand): boolean {
    const admission = this.byId.get(command.playerId);
    if (!admission || this.bySeat.get(admission.route.seat) !== admission) return false;
    if (command.kind === 'depart') {
      this.bySeat.delete(admission.route.seat);
      this.byId.delete(command.playerId);
    }
    this.world.commands.push(command);
    return true;
  }

  order(order: Order): Promise<OrderOutcome> {
    if (order.kind === 'emptyQueue') {
      for (const { profile } of this.waiting.newcomers()) this.evict(profile.id, order.reason);
      return Promise.resolve('done');
    }
    const answer = order.kind === 'command' && this.scripts.answerAtOnce(order);
    if (answer) return Promise.resolve(answer);
    const serial = ++this.lastSerial;
    this.submit({ kind: 'order', serial, order });
    return new Promise((resolve) => this.unanswered.set(serial, resolve));
  }

  tick(): void {
    this.correctTime();
    this.admitSome();
    this.journal?.beforeTick(this.world);
    this.runSystems(this.world);
    const batch = this.encode(this.closings);
    this.closings = [];
    this.gateway({ places: this.waiting.takeUpdates(this.world.now), ...batch });
    this.save(this.checkpoints);
    this.answerQuery(this.inspector);
    for (const report of this.world.reports) this.actOn(report);
    this.warnOfLostLoot();
  }

  /** Game time falls behind the wall clock when ticks are late. */
  private correctTime(): void {
    if (!this.wallClock) return;
    const unixMsAtZero = this.wallClock() - this.world.now;
    if (Math.abs(unixMsAtZero - this.world.unixMsAtZero) >= MAX_CLOCK_ERROR_MS)
      void this.order({ kind: 'setTime', unixMsAtZero });
  }

  private actOn(report: Report): void {
    if (report.kind === 'orderDone') {
      this.unanswered.get(report.serial)?.(report.outcome);
      this.unanswered.delete(report.serial);
    } else if (report.kind === 'commandTyped') {
      void this.passOnCommand(report.playerId, report.line);
    } else if (report.kind === 'social') {
      this.realm.social({ playerId: report.playerId, report: report.report });
    } else if (report.kind === 'wantsLobby') {
      this.disconnect(report.playerId, 'it asked for the character screen', 'return');
    } else if (report.kind === 'linkdeadEnded') {
      this.evict(report.playerId, 'its fight is over, and its client has not come back');
    } else {
      this.cluster?.(report);
    }
  }

  private async passOnCommand(playerId: number, line: string): Promise<void> {
    const lines = await this.realm.playerCommand({ playerId, line });
    if (lines.length > 0) await this.order({ kind: 'tell', playerId, lines });
  }

  private enqueue(admission: Admission): void {
    if (this.isFull) this.world.limitHits.players++;
    this.seat(admission);
    this.waiting.add(admission);
  }

  private seat(admission: Admission): void {
    this.bySeat.set(admission.route.seat, admission);
    this.byId.set(admission.profile.id, admission);
  }

  /** Admits a few players each tick, so that a login rush cannot slow the tick for those in the world. */
  private admitSome(): void {
    const inside = this.byId.size - this.waiting.size;
    const [pace, room] = [this.admissionPace.take(), this.world.settings['limits.players'] - inside];
    if (this.checkpoints.isFailing) return;
    for (const admission of this.waiting.take(pace, room)) this.submit({ kind: 'admit', admission });
  }

  private decode(seat: number, bytes: Uint8Array): void {
    const admission = this.bySeat.get(seat);
    if (!admission) return;
    try {
      const codec = this.codecs.of(admission.route.dialect);
      const request = codec.decode(bytes, admission.profile.id);
      // Chat that the rules would discard is kept out of recordings.
      if (!request || (request.kind === 'chat' && isDroppedLine(request))) return;
      this.journal?.packet(admission.profile.id, codec.withoutSecrets?.(bytes, request) ?? bytes);
      this.world.commands.push({ kind: 'request', playerId: admission.profile.id, request });
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.disconnect(admission.profile.id, error.message, 'fault');
    }
  }

  private isInGame(id: number): boolean {
    return this.byId.has(id) && findInGame(this.world, id) !== NOBODY;
  }

  /** R-RECONNECT-1. One who is still loading the map has not been given its key. */
  private hangUp(admission: Admission | undefined, isDropped = false): void {
    if (!admission) return;
    const { id } = admission.profile;
    const hasKey =
      admission.route.reconnectKey && this.isInGame(id) && !this.world.aoi.reloading.has(findInGame(this.world, id));
    if (!isDropped || !hasKey) return this.disconnect(id, 'hung up');
    const waitMs = 1_000 * this.world.settings['limits.reconnect_seconds'];
    if (this.closeSeat(id, 'hung up', 'plain')) this.submit({ kind: 'linkdead', playerId: id, waitMs });
  }

  /** Ends the connection. The player leaves too, unless it is in combat. */
  private disconnect(id: number, reason: string, cause: Closing['cause'] = 'plain'): void {
    if (!this.isInCombat(id)) return this.evict(id, reason, cause);
    this.closeSeat(id, reason, cause);
    this.submit({ kind: 'linkdead', playerId: id });
  }

  private evict(id: number, reason: string, cause: Closing['cause'] = 'plain'): void {
    const admission = this.byId.get(id);
    if (!admission) return;
    this.closeSeat(id, reason, cause);
    this.byId.delete(id);
    if (this.waiting.delete(admission))
      this.checkpoints.release({ id, epoch: admission.epoch, state: admission.state });
    else this.submit({ kind: 'leave', playerId: id });
  }

  /** Returns false if the player has no seat. Its old seat number may belong to another player by now. */
  private closeSeat(id: number, reason: string, cause: Closing['cause']): boolean {
    const admission = this.byId.get(id);
    if (!admission || this.bySeat.get(admission.route.seat) !== admission) return false;
    this.bySeat.delete(admission.route.seat);
    this.closings.push({ seat: admission.route.seat, reason, cause });
    return true;
  }

  private warnOfLostLoot(): void {
    const { counts, now } = this.world;
    if (counts.groundItemsLost === this.lostLootReported || now < this.quietUntil) return;
    this.log.warn(
      { piles: counts.groundItemsLost - this.lostLootReported },
      'loot did not drop; raise limits.ground_items',
    );
    this.lostLootReported = counts.groundItemsLost;
    this.quietUntil = now + LOST_LOOT_WARNING_MS;
  }
}
