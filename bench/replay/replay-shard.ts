import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { NO_SEAT } from '../../components/connection.ts';
import { MalformedError, UserError } from '../../src/base/errors.ts';
import { Channel } from '../../src/client/channel.ts';
import type { Closing } from '../../src/contracts/batch.ts';
import { Dialect } from '../../src/contracts/dialects.ts';
import type { LobbyRequests, Route, ZoneRequests } from '../../src/contracts/realm.ts';
import type { Admission } from '../../src/contracts/zone.ts';
import { hostGateway } from '../../src/deploy/hosts/gateway.ts';
import type { ZoneHost } from '../../src/deploy/hosts/zone.ts';
import { hostZone } from '../../src/deploy/hosts/zone.ts';
import { type TickTimes } from '../../src/ecs/meter.ts';
import type { RecordedCommand } from '../../src/engine/commands.ts';
import type { WorldOptions } from '../../src/engine/world.ts';
import { charManager, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { Gateway } from '../../src/roles/gateway/gateway.ts';
import { Zone } from '../../src/roles/zone/zone.ts';
import { MemoryLink } from '../memory-link.ts';

/**
 * A stub: the realm's actions are in the recording as commands. Saves are serialised, to count their cost, and dropped.
 */
const STUB_REALM: ZoneRequests = {
  async checkpoint({ saves, entries }) {
    for (const { state } of saves) JSON.stringify(state);
    JSON.stringify(entries);
    return { status: 'saved' };
  },
  playerCommand: async () => [],
  social() {},
};

/**
 * A real zone and gateway, with no realm, that replay a recording. Each player has an encrypted in-memory connection.
 */
export class ReplayShard {
  readonly zone: Zone;
  readonly gateway: Gateway;
  private readonly host: ZoneHost;
  private readonly dial: (bits: 32 | 64) => Promise<Channel>;
  private readonly decode: (packet: { playerId: number; bytes: Uint8Array }) => void;
  private readonly seatById = new Map<number, number>();
  private readonly dialectById = new Map<number, number>();
  private readonly closings: Closing[] = [];

  constructor(options: WorldOptions, log: Logger) {
    const { settings } = options;
    this.host = hostZone({
      ...options,
      realm: STUB_REALM,
      log,
      deliver: (batch) => this.gateway.deliver({ ...batch, closings: this.closings.splice(0) }),
      sendCameraOutput: async () => false,
    });
    this.zone = this.host.zone;
    this.decode = this.host.timeInput(({ playerId, bytes }) => {
      // Packets from a player who is still in the login queue are ignored.
      const dialect = this.dialectById.get(playerId);
      const request = dialect === undefined ? undefined : this.zone.codecs.of(dialect).decode(bytes, playerId);
      if (request) this.zone.world.commands.push({ kind: 'request', playerId, request });
      return 1;
    });

    const redeemTicket: LobbyRequests['redeemTicket'] = async ({ key: id, route }) => {
      this.seatById.set(id, route.seat);
      return { ok: true, principal: { account: '', passwordMark: '' }, id };
    };
    const gatewayHost = hostGateway({
      settings,
      log,
      realm: { redeemTicket } as LobbyRequests,
      zone: () => {},
      // Limits and timeouts were already applied during recording.
      connectionCounter: { arrive: () => {}, leave: () => {} },
      portOf: () => 0,
      clock: () => 0,
    });
    this.gateway = gatewayHost.gateway;
    this.dial = async (bits) => {
      const link = new MemoryLink();
      const dial = link.dialer(gatewayHost);
      const channel = await Channel.open('world', { dial, bits, frameKey: settings['aupacket.frame_key'] });
      link.isListening = false;
      return channel;
    };
  }

  async admit(admission: Admission): Promise<void> {
    const route = await this.connect(admission.profile.id, admission.route);
    this.zone.submit({ kind: 'admit', admission: { ...admission, route } });
  }

  async takeOver(command: RecordedCommand & { kind: 'takeOver' }): Promise<void> {
    this.zone.submit({ ...command, route: await this.connect(command.playerId, command.route) });
  }

  disconnect(command: RecordedCommand & { kind: 'leave' | 'linkdead' }): void {
    const { playerId } = command;
    const seat = this.seatById.get(playerId);
    if (seat !== undefined) this.closings.push({ seat, reason: 'it left', cause: 'plain' });
    this.dialectById.delete(playerId);
    this.seatById.delete(playerId);
    this.zone.submit(command);
  }

  receive(packet: { playerId: number; bytes: Uint8Array }): void {
    try {
      this.decode(packet);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      throw new UserError(`the recording is damaged, as no shard took this packet: ${error.message}; use another copy`);
    }
  }

  async tick(): Promise<TickTimes> {
    const times = this.host.tick();
    await this.zone.checkpoints.answered;
    return times;
  }

  /** Returns the route with its seat replaced by one on this gateway. */
  private async connect(id: number, route: Route): Promise<Route> {
    const { dialect } = route;
    this.dialectById.set(id, dialect);
    // Packets for other protocols' players are encoded, but not sent.
    if (dialect !== Dialect.dfc && dialect !== Dialect.ffxiv1) {
      (await this.dial(dialect === Dialect.aupacket32 ? 32 : 64)).send(charManager, {
        op: ManagerOp.enter,
        authKey: id,
      });
      await nextTurn();
    }
    return { ...route, seat: this.seatById.get(id) ?? NO_SEAT };
  }
}
