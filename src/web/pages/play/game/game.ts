import { keepLatest } from '../../../../client/latest.ts';
import { groundDistance, type HeardLine, type SeenCharacter } from '../../../../client/seen.ts';
import type { WorldClient } from '../../../../client/world-client.ts';
import type { WorldModel } from '../../../../client/world-model.ts';
import type { Vec3 } from '../../../../protocols/aupacket/codec/fields.ts';
import { ActionStatus } from '../../../../protocols/aupacket/codec/layouts/character.ts';
import { ChatChannel } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import { GuildEventOp } from '../../../../protocols/aupacket/codec/layouts/guild.ts';
import { DialogOp } from '../../../../protocols/aupacket/codec/layouts/npc.ts';
import { TradeOp } from '../../../../protocols/aupacket/codec/layouts/trade.ts';
import type { Packet } from '../../../../protocols/aupacket/codec/packets.ts';
import type { GameTables, ItemInfo } from '../../../contracts.ts';
import type { Confirmation } from '../../shared/confirm-dialog.tsx';
import { keepAliveWhileHidden } from './heartbeat.ts';
import { SocialWatcher } from './social-watcher.ts';
import { bearingOfVillage } from './village.ts';

const PULSE_MS = 100;
const HINT_MS = 3_500;
/** A notice older than this is not shown as the reason for a disconnection. */
const DISCONNECT_NOTICE_MS = 3_000;
/** R-SHOP-1, less a margin for the server being a step behind. */
const NPC_REACH = 1_400;

export const PEOPLE_TABS = ['Party', 'Guild', 'Friends', 'Ignored'] as const;
export type PeopleTab = (typeof PEOPLE_TABS)[number];

export type Panel =
  | { readonly kind: 'bag' | 'menu' }
  | { readonly kind: 'people'; readonly tab?: PeopleTab }
  | { readonly kind: 'dialog' | 'shop' | 'founding'; readonly npc: SeenCharacter };

interface PendingAction {
  readonly to: Vec3;
  readonly reach: number;
  readonly onArrival: () => void;
}

/** One session in the world: the client, and the page's own state. */
export class Game {
  readonly client: WorldClient;
  readonly model: WorldModel;
  readonly tables: GameTables;
  /** Called when the HUD is out of date: at once for the player's actions, and every `PULSE_MS` for the server's. */
  onChange = (): void => {};
  /** Begins a line in the chat field. */
  compose = (_start: string): void => {};
  targetCid = 0;
  pendingAction: PendingAction | undefined;
  panel: Panel | undefined;
  confirmation: Confirmation | undefined;
  villageBearing: number | undefined;
  hint: { readonly text: string; readonly untilMs: number } | undefined;
  isInDanger = false;
  hasFought = false;
  /** Set when the connection has ended, with what the server said just before. */
  ending: { readonly notice?: string } | undefined;
  private readonly harmless: ReadonlySet<number>;
  private readonly people: SocialWatcher;
  private lastNotice: { readonly text?: string; readonly atMs: number } | undefined;
  private isStale = false;

  constructor(client: WorldClient, tables: GameTables) {
    this.client = client;
    this.model = client.model;
    this.tables = tables;
    this.harmless = new Set(tables.harmless);
    this.people = new SocialWatcher(this);
    client.channel.listeners.add((packet) => this.hear(packet));
    keepAliveWhileHidden(client);
    const pulse = setInterval(() => this.pulse(), PULSE_MS);
    void client.channel.closed.then(() => {
      clearInterval(pulse);
      const { text, atMs = 0 } = this.lastNotice ?? {};
      this.ending = { notice: this.model.clock() - atMs < DISCONNECT_NOTICE_MS ? text : undefined };
      this.confirm(undefined);
    });
  }

  get position(): Vec3 {
    return this.model.positionOf(this.model.self);
  }

  itemInfo(tid: number): ItemInfo {
    return this.tables.items[tid] ?? { name: `Item ${tid}` };
  }

  isHarmless({ tid }: SeenCharacter): boolean {
    return this.harmless.has(tid);
  }

  isPrey(seen: SeenCharacter): boolean {
    return seen.kind === 'monster' && !seen.dead && !this.isHarmless(seen);
  }

  distanceTo(seen: SeenCharacter): number {
    return groundDistance(this.position, this.model.positionOf(seen));
  }

  show(panel: Panel | undefined): void {
    this.panel = panel;
    this.onChange();
  }

  /** Opens the confirmation dialog, or closes it. */
  confirm(confirmation: Confirmation | undefined): void {
    this.confirmation = confirmation;
    this.onChange();
  }

  /** Closes the panel, or else cancels the trade, or else deselects the selected player. */
  dismiss(): void {
    const { stage } = this.model.trade;
    if (this.panel) this.show(undefined);
    else if (stage === 'open' || stage === 'asking') this.client.trade.cancel();
    else this.deselectPlayer();
  }

  deselectPlayer(): void {
    if (this.model.characters.get(this.targetCid)?.kind === 'player') this.select(0);
  }

  select(cid: number): void {
    this.targetCid = cid;
    this.onChange();
  }

  toggle(kind: 'bag' | 'menu' | 'people'): void {
    this.show(this.panel?.kind === kind ? undefined : { kind });
  }

  tell(text: string): void {
    this.hint = { text, untilMs: this.model.clock() + HINT_MS };
    this.onChange();
  }

  /** Adds a line of the page's own to the chat. It is a notice by default. */
  addLine(line: Partial<HeardLine> & { readonly text: string }): void {
    keepLatest(this.model.chat, { channel: ChatChannel.notice, ...line });
    this.onChange();
  }

  /** Handles a request's answer, and tells the player if the server sends none. */
  request<Answer>(answer: Promise<Answer>, onAnswer: (answer: Answer) => void): void {
    answer.then(onAnswer, () => this.ending ?? this.tell('The server did not answer.'));
  }

  private hear(packet: Packet): void {
    const { name, fields } = packet;
    if (name !== 'move') this.isStale = true;
    if (name === 'party' || name === 'partyManage' || name === 'guild') this.people.noteGroups();
    if (name === 'chat' && (fields.channel === ChatChannel.notice || fields.channel === ChatChannel.announcement)) {
      this.lastNotice = { text: fields.message, atMs: this.model.clock() };
      // Many refusals are plain notices, and a player who is using a panel is not watching the chat.
      if (this.panel || this.model.trade.stage === 'open') this.tell(fields.message ?? '');
    } else if (this.opensWindow(packet)) this.show(undefined);
    else if (name === 'dialog' && fields.op === DialogOp.granted) this.showAt('dialog', fields.event?.sourceId);
    else if (name === 'guildEvent' && fields.op === GuildEventOp.granted)
      this.showAt('founding', fields.event?.sourceId);
    else if (name === 'action' && fields.targetCid === this.model.cid) {
      const target = this.model.characters.get(this.targetCid);
      if (!target || !this.isPrey(target)) this.targetCid = fields.attackerCid ?? 0;
    }
  }

  /** Whether the packet opens the trade window or the death notice, which an open panel would cover on a phone. */
  private opensWindow({ name, fields }: Packet): boolean {
    if (name === 'trade') return fields.op === TradeOp.opened;
    return name === 'character' && fields.cid === this.model.cid && fields.actionStatus === ActionStatus.dead;
  }

  private showAt(kind: 'dialog' | 'founding', npcCid = 0): void {
    const npc = this.model.characters.get(npcCid);
    if (npc) this.show({ kind, npc });
  }

  private pulse(): void {
    this.people.catchUp();
    const { model, position, pendingAction, panel, hint, isInDanger, villageBearing } = this;
    if (model.self.dead) this.pendingAction = undefined;
    else if (pendingAction && groundDistance(position, pendingAction.to) <= pendingAction.reach) {
      this.pendingAction = undefined;
      pendingAction.onArrival();
    }
    const target = model.characters.get(this.targetCid);
    if (!target || (target.dead && target.kind !== 'player')) this.targetCid = 0;
    if (panel && 'npc' in panel && (model.self.dead || this.distanceTo(panel.npc) > NPC_REACH)) this.show(undefined);
    if (hint && hint.untilMs < model.clock()) this.hint = undefined;
    this.isInDanger = model.dangers().some(({ x, z, radius }) => Math.hypot(x - position.x, z - position.z) <= radius);
    this.villageBearing = bearingOfVillage(this);
    const hasMoved = isInDanger !== this.isInDanger || villageBearing !== this.villageBearing;
    if (this.isStale || hint !== this.hint || hasMoved) this.onChange();
    this.isStale = false;
  }
}
