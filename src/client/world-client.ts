import type { Vec3 } from '../protocols/aupacket/codec/fields.ts';
import {
  action,
  CharacterOp,
  character,
  LoginStatus,
  MoveFlag,
  move,
} from '../protocols/aupacket/codec/layouts/character.ts';
import {
  Capability,
  HEARTBEAT_PREFIX,
  hasCapability,
  QUEUE_PREFIX,
} from '../protocols/aupacket/codec/layouts/extension.ts';
import { ItemOp, item, PickUpResult } from '../protocols/aupacket/codec/layouts/item.ts';
import { DialogOp, dialog, EventKind } from '../protocols/aupacket/codec/layouts/npc.ts';
import {
  charManager,
  ManagerOp,
  ReconnectOp,
  ReturnOp,
  reconnect,
  returnToLogin,
} from '../protocols/aupacket/codec/layouts/session.ts';
import type { FieldsOf, Packet } from '../protocols/aupacket/codec/packets.ts';
import { NpcFunction } from '../tables/content.ts';
import { Bag } from './bag.ts';
import { Channel, type ChannelOptions } from './channel.ts';
import { Journal } from './journal.ts';
import type { Ticket } from './login-client.ts';
import { Shop } from './shop.ts';
import { Skills } from './skills.ts';
import { Friends } from './social/friends.ts';
import { Guild } from './social/guild.ts';
import { Party } from './social/party.ts';
import { Trade } from './social/trade.ts';
import { Talk } from './talk.ts';
import { WorldModel } from './world-model.ts';

export const KEEPALIVE_MS = 15_000;
/** Three of the server's heartbeats. */
const MAX_SILENT_SECONDS = 12;
/** Even in the longest login queue, the server sends each position every 20 s. */
const QUEUE_SILENCE_MS = 60_000;

export interface WorldClientOptions extends ChannelOptions {
  /** Returns the time in milliseconds, for predicting moves. */
  readonly clock?: () => number;
  /** Called with every packet from the first step of world entry on, after the model has it. */
  readonly onPacket?: (packet: Packet) => void;
  /** Called every few seconds while the player waits in the login queue. It needs `software`. */
  readonly onQueued?: (place: number) => void;
  /** Fills `model.journal`, which then gets dialogs in place of the chat. It needs `software`. */
  readonly hasQuestUi?: boolean;
  /** Fills `model.map`. It needs `software`. */
  readonly drawsDoors?: boolean;
}

const isLastOfEntry = ({ name, fields }: Packet): boolean =>
  name === 'character' &&
  fields.op === CharacterOp.update &&
  fields.loginStatus === LoginStatus.inWorld &&
  !!fields.factors;

/** Each queue update restarts the timeout. */
async function untilAdmitted({ channel, model }: WorldClient, { onQueued }: WorldClientOptions): Promise<void> {
  while (!model.cid) {
    await channel.until(() => model.cid || model.addOns.length, QUEUE_SILENCE_MS);
    for (const { prefix, payload } of model.addOns.splice(0)) {
      if (prefix === QUEUE_PREFIX) onQueued?.(Number(new TextDecoder().decode(payload)));
    }
  }
}

/**
 * Counts timer firings, not elapsed time, so that a process resumed from a pause can first read its pending packets.
 */
function abortOnSilence(channel: Channel): void {
  let silentSeconds = 0;
  channel.listeners.add(() => (silentSeconds = 0));
  const timer = setInterval(() => {
    if (++silentSeconds > MAX_SILENT_SECONDS)
      channel.abort(new Error(`the server was silent for ${MAX_SILENT_SECONDS} s`));
  }, 1_000);
  void channel.closed.then(() => clearInterval(timer));
}

async function greet(channel: Channel, { software, hasQuestUi, drawsDoors }: WorldClientOptions): Promise<void> {
  const { capabilities = '' } = software ? await channel.sayHello(software, hasQuestUi, drawsDoors) : {};
  if (hasCapability(capabilities, Capability.heartbeat)) abortOnSilence(channel);
}

/** The server answered, and no longer holds the character for this client. Trying again is no use. */
export class ResumeRefused extends Error {}

/** A player in the world: its requests, and a live `model` of what it sees. */
export class WorldClient {
  readonly channel: Channel;
  readonly model: WorldModel;
  readonly bag: Bag;
  readonly shop: Shop;
  readonly talk: Talk;
  readonly party: Party;
  readonly guild: Guild;
  readonly friends: Friends;
  readonly trade: Trade;
  readonly skills: Skills;
  readonly journal: Journal;
  /** The one with which it first entered. */
  private readonly ticket: Ticket;

  private constructor(
    channel: Channel,
    ticket: Ticket,
    { clock, onPacket }: WorldClientOptions,
    model = new WorldModel(clock),
  ) {
    this.channel = channel;
    this.ticket = ticket;
    this.model = model;
    this.skills = new Skills(channel, model);
    this.journal = new Journal(channel, model);
    this.bag = new Bag(channel, this.model);
    this.shop = new Shop(channel, this.model);
    this.talk = new Talk(channel, this.model);
    this.party = new Party(channel, this.model);
    this.guild = new Guild(channel, this.model);
    this.friends = new Friends(channel, this.model);
    this.trade = new Trade(channel, this.model);
    channel.listeners.add((packet) => {
      if (packet.name === 'extension' && packet.fields.prefix === HEARTBEAT_PREFIX) return;
      this.model.apply(packet);
      onPacket?.(packet);
    });
    const keepalive = setInterval(() => this.keepAlive(), KEEPALIVE_MS);
    void channel.closed.then(() => clearInterval(keepalive));
  }

  /** Resolves once the player is in game. */
  static async enter(ticket: Ticket, options: WorldClientOptions): Promise<WorldClient> {
    const client = new WorldClient(await Channel.open(ticket.address, options), ticket, options);
    const { channel, model } = client;
    try {
      await greet(channel, options);
      channel.send(charManager, { op: ManagerOp.enter, number: 0, name: ticket.name, authKey: ticket.key });
      await untilAdmitted(client, options);
      const entry = channel.collect(isLastOfEntry);
      channel.send(charManager, { op: ManagerOp.mapLoaded, cid: model.cid });
      await entry;
      return client;
    } catch (error) {
      void channel.close();
      throw error;
    }
  }

  /** R-RECONNECT-2. Resolves to a client on a new connection, with the same model. */
  async resume(account: string, options: WorldClientOptions): Promise<WorldClient> {
    const { ticket, model } = this;
    const client = new WorldClient(await Channel.open(ticket.address, options), ticket, options, model);
    const { channel } = client;
    client.shop.sales = this.shop.sales;
    try {
      await greet(channel, options);
      // The shortcut bar is the last of the player's own state that the model keeps.
      const restored = channel.next('uiStatus', () => true);
      channel.send(reconnect, {
        op: ReconnectOp.request,
        cid: model.cid,
        name: ticket.name.split('#')[0],
        account,
        key: model.reconnectKey,
      });
      await restored.catch((error: Error) => {
        throw channel.ending ? new ResumeRefused('the server no longer holds the character') : error;
      });
      return client;
    } catch (error) {
      void channel.close();
      throw error;
    }
  }

  /** Resolves with the first truthy result of `check`, which is tried now and after every packet. */
  until<Result>(check: () => Result, timeoutMs?: number): Promise<NonNullable<Result>> {
    return this.channel.until(check, timeoutMs);
  }

  /** The client also calls this on a timer, but a browser may throttle timers. */
  keepAlive(): void {
    this.channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
  }

  /** `from` claims a position (R-MOVE-7). Without it, the move begins wherever the server has the player. */
  moveTo(destination: Vec3, { running = true, from }: { running?: boolean; from?: Vec3 } = {}): void {
    this.sendMove({ position: from, destination, moveFlags: running ? MoveFlag.running : 0 });
  }

  stop(): void {
    this.sendMove({ moveFlags: MoveFlag.stopped });
  }

  attack(targetCid: number): void {
    this.channel.send(action, { attackerCid: this.model.cid, targetCid, forced: 0 });
  }

  /** Resolves to whether the ground item was picked up. */
  async pickUp(iid: number): Promise<boolean> {
    const answer = this.channel.next('item', (fields) => fields.op === ItemOp.pickUpResult && fields.iid === iid);
    this.channel.send(item, { op: ItemOp.pickUp, iid });
    return (await answer).status === PickUpResult.taken;
  }

  resurrect(): void {
    this.channel.send(character, { op: CharacterOp.resurrect, cid: this.model.cid });
  }

  /** `optionFlags` is bits of `RefusalFlag`: the kinds of invitation to refuse. */
  refuse(optionFlags: number): void {
    this.channel.send(character, { op: CharacterOp.options, cid: this.model.cid, optionFlags });
  }

  talkTo(npcCid: number): void {
    const event = { kind: EventKind.character, sourceId: npcCid, function: NpcFunction.dialog };
    this.channel.send(dialog, { op: DialogOp.request, event, cid: this.model.cid });
  }

  /** Resolves to the key for `LoginClient.signIn`, or to undefined if the player may not leave now. */
  async returnToLobby(): Promise<number | undefined> {
    const answer = this.channel.next('returnToLogin', () => true);
    this.channel.send(returnToLogin, { op: ReturnOp.request, cid: this.model.cid });
    return (await answer).key;
  }

  close(): Promise<void> {
    return this.channel.close();
  }

  private sendMove(request: FieldsOf<'move'>): void {
    const fields = { cid: this.model.cid, direction: 0, ...request };
    this.channel.send(move, fields);
    // The server does not send a player's own move back.
    if (!this.model.skills.isHeld(this.model.cid)) this.model.apply({ name: 'move', fields });
  }
}
