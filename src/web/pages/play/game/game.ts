import { contains } from '../../../../base/shape.ts';
import { keepLatest } from '../../../../client/latest.ts';
import { Runner } from '../../../../client/runner.ts';
import { groundDistance, type HeardLine, type SeenCharacter } from '../../../../client/seen.ts';
import type { WorldClient } from '../../../../client/world-client.ts';
import type { WorldModel } from '../../../../client/world-model.ts';
import type { DialogView } from '../../../../contracts/journal.ts';
import type { Vec3 } from '../../../../protocols/aupacket/codec/fields.ts';
import { ActionStatus } from '../../../../protocols/aupacket/codec/layouts/character.ts';
import { ChatChannel } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import { GuildEventOp } from '../../../../protocols/aupacket/codec/layouts/guild.ts';
import { DialogOp } from '../../../../protocols/aupacket/codec/layouts/npc.ts';
import { SkillOp, TrainerOp } from '../../../../protocols/aupacket/codec/layouts/skill.ts';
import { TitleOp } from '../../../../protocols/aupacket/codec/layouts/title.ts';
import { TradeOp } from '../../../../protocols/aupacket/codec/layouts/trade.ts';
import type { FieldsOf, Packet } from '../../../../protocols/aupacket/codec/packets.ts';
import { NORMAL_ATTACK_TID } from '../../../../tables/skill.ts';
import type { Obstacles } from '../../../../terrain/obstacles.ts';
import type { GameTables, ItemInfo, SkillInfo } from '../../../contracts.ts';
import type { Confirmation } from '../../shared/confirm-dialog.tsx';
import { refusalOf } from './casting.ts';
import { Connection, noticeIn, type ResumeOptions } from './connection.ts';
import { putInFreeSlot } from './shortcuts.ts';
import { NORMAL_ATTACK } from './skill-facts.ts';
import { SocialWatcher } from './social-watcher.ts';
import { Surroundings } from './surroundings.ts';
import { bearingOfVillage } from './village.ts';

const PULSE_MS = 100;
const HINT_MS = 3_500;
/** R-SHOP-1, less a margin for the server being a step behind. */
const NPC_REACH = 1_400;

export const PEOPLE_TABS = ['Party', 'Guild', 'Friends', 'Ignored'] as const;
export type PeopleTab = (typeof PEOPLE_TABS)[number];

export const JOURNAL_TABS = ['Quests', 'Titles'] as const;
export type JournalTab = (typeof JOURNAL_TABS)[number];

export type Panel =
  | { readonly kind: 'bag' | 'menu' | 'skills' }
  | { readonly kind: 'people'; readonly tab?: PeopleTab }
  | { readonly kind: 'journal'; readonly tab?: JournalTab; readonly tid?: number }
  | { readonly kind: 'dialog'; readonly dialog: DialogView }
  | { readonly kind: 'greeting' | 'shop' | 'founding' | 'trainer'; readonly npc: SeenCharacter };

interface PendingAction {
  readonly to: Vec3;
  readonly reach: number;
  readonly onArrival: () => void;
}

/** One session in the world: the connection, and the page's own state. */
export class Game {
  readonly connection: Connection;
  readonly model: WorldModel;
  readonly tables: GameTables;
  readonly surroundings: Surroundings;
  readonly runner: Runner = new Runner(this);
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
  /** The name of the region or instance that the player is in. */
  placeName: string | undefined;
  isInDanger = false;
  hasFought = false;
  private readonly harmless: ReadonlySet<number>;
  private readonly people: SocialWatcher;
  private readonly pulseTimer = setInterval(() => this.pulse(), PULSE_MS);
  /** To tell a new skill from one that the server lists again. */
  private readonly skillIds: Set<number>;
  /** Of the dialog last shown, which must not come back after a resume if the player has closed it. */
  private dialogSerial: number | undefined;
  private isStale = false;

  constructor(client: WorldClient, tables: GameTables, resumeOptions: ResumeOptions) {
    this.model = client.model;
    this.tables = tables;
    this.surroundings = new Surroundings(this.model.map, tables);
    this.surroundings.loadAround(this.position);
    this.harmless = new Set(tables.harmless);
    this.skillIds = new Set(this.model.skills.known.keys());
    this.people = new SocialWatcher(this);
    this.connection = new Connection(client, resumeOptions, () => this.noteConnection());
    this.connection.listeners.add((packet) => this.hear(packet));
    this.followDialog();
  }

  get client(): WorldClient {
    return this.connection.client;
  }

  get isOnline(): boolean {
    return this.connection.state === 'open';
  }

  get position(): Vec3 {
    return this.model.positionOf(this.model.self);
  }

  get obstacles(): Obstacles | undefined {
    return this.surroundings.obstacles;
  }

  /** Drops the rest of a run, and what was to be done at its end. */
  cancelOrders(): void {
    this.pendingAction = undefined;
    this.runner.cancel();
  }

  itemInfo(tid: number): ItemInfo {
    return this.tables.items[tid] ?? { name: `Item ${tid}` };
  }

  skillInfo(tid: number): SkillInfo {
    if (tid === NORMAL_ATTACK_TID) return NORMAL_ATTACK;
    return this.tables.skills[tid] ?? { name: `Skill ${tid}` };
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

  toggle(kind: 'bag' | 'journal' | 'menu' | 'people' | 'skills'): void {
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
    const { channel } = this.client;
    answer.then(onAnswer, () => channel.ending ?? this.tell('The server did not answer.'));
  }

  private noteConnection(): void {
    if (this.connection.state === 'ended') clearInterval(this.pulseTimer);
    this.people.noteConnection();
    this.placeNewSkills();
    this.cancelOrders();
    // The server forgets whom the player was talking to.
    if (this.panel && 'npc' in this.panel) this.panel = undefined;
    this.confirm(undefined);
  }

  private hear(packet: Packet): void {
    const { name, fields } = packet;
    if (name !== 'move') this.isStale = true;
    if (name === 'party' || name === 'partyManage' || name === 'guild') this.people.noteGroups();
    const notice = noticeIn(packet);
    if (notice !== undefined) {
      // Many refusals are plain notices, and a player who is using a panel is not watching the chat.
      if (this.panel || this.model.trade.stage === 'open') this.tell(notice);
    } else if (this.opensWindow(packet)) this.show(undefined);
    else if (name === 'dialog' && fields.op === DialogOp.granted) this.showAt('greeting', fields.event?.sourceId);
    else if (name === 'guildEvent' && fields.op === GuildEventOp.granted)
      this.showAt('founding', fields.event?.sourceId);
    else if (name === 'skillMaster' && fields.op === TrainerOp.opened) this.showAt('trainer', fields.event?.sourceId);
    else if (name === 'title' && fields.op === TitleOp.openWindow) this.show({ kind: 'journal', tab: 'Titles' });
    else if (name === 'extension') this.followDialog();
    else if (name === 'skill') this.hearSkill(fields);
    else if (name === 'action' && fields.targetCid === this.model.cid) this.faceAttacker(fields.attackerCid);
  }

  private followDialog(): void {
    const { dialog } = this.model.journal;
    const isShown = this.panel?.kind === 'dialog';
    if (dialog && (isShown || dialog.serial !== this.dialogSerial)) this.show({ kind: 'dialog', dialog });
    else if (isShown) this.show(undefined);
    this.dialogSerial = dialog?.serial;
  }

  /** Whether the panel is of an NPC who can no longer be talked to. */
  private isOutOfReach(panel: Panel): boolean {
    if (panel.kind !== 'dialog')
      return 'npc' in panel && (this.model.self.dead || this.distanceTo(panel.npc) > NPC_REACH);
    const npc = this.model.characters.get(panel.dialog.npcId);
    return panel.dialog.npcId !== 0 && (!npc || this.distanceTo(npc) > NPC_REACH);
  }

  private hearSkill(fields: FieldsOf<'skill'>): void {
    const { op, owner } = fields;
    if (owner?.id !== this.model.cid) return;
    const refusal = op === SkillOp.cast && refusalOf(this, fields);
    if (refusal) this.tell(refusal);
    if (op === SkillOp.add) this.placeNewSkills();
  }

  private placeNewSkills(): void {
    // Until the resume is complete, the bar is out of date and requests go nowhere.
    if (!this.isOnline) return;
    for (const skill of this.model.skills.known.values()) {
      if (!this.skillIds.has(skill.skillId)) putInFreeSlot(this, skill);
      this.skillIds.add(skill.skillId);
    }
  }

  /** A selected party member stays selected, so that a healer under attack can still heal. */
  private faceAttacker(attackerCid = 0): void {
    const target = this.model.characters.get(this.targetCid);
    if (!target || !(this.isPrey(target) || this.model.party.members.includes(target.cid)))
      this.targetCid = attackerCid;
  }

  /** Whether the packet opens the trade window or the death notice, which an open panel would cover on a phone. */
  private opensWindow({ name, fields }: Packet): boolean {
    if (name === 'trade') return fields.op === TradeOp.opened;
    return name === 'character' && fields.cid === this.model.cid && fields.actionStatus === ActionStatus.dead;
  }

  private showAt(kind: 'greeting' | 'founding' | 'trainer', npcCid = 0): void {
    const npc = this.model.characters.get(npcCid);
    if (npc) this.show({ kind, npc });
  }

  private pulse(): void {
    // A resume empties the view for a moment, which would drop the target.
    if (!this.isOnline) return;
    this.people.catchUp();
    const { model, position, pendingAction, panel, hint, isInDanger, placeName, surroundings, villageBearing } = this;
    surroundings.loadAround(position);
    // A hidden tab draws no frames.
    this.runner.update();
    if (model.self.dead) this.pendingAction = undefined;
    else if (
      pendingAction &&
      groundDistance(position, pendingAction.to) <= pendingAction.reach &&
      surroundings.hasSight(position, pendingAction.to)
    ) {
      this.cancelOrders();
      pendingAction.onArrival();
    }
    const target = model.characters.get(this.targetCid);
    if (!target || (target.dead && target.kind !== 'player')) this.targetCid = 0;
    if (panel && this.isOutOfReach(panel)) this.show(undefined);
    if (hint && hint.untilMs < model.clock()) this.hint = undefined;
    this.isInDanger = model
      .dangers()
      .some(
        (danger) =>
          !danger.isHarmless && contains(danger, position.x, position.z) && surroundings.hasSight(position, danger),
      );
    this.placeName = surroundings.nameAt(position);
    this.villageBearing = bearingOfVillage(this);
    const hasMoved =
      isInDanger !== this.isInDanger || villageBearing !== this.villageBearing || placeName !== this.placeName;
    if (this.isStale || hint !== this.hint || hasMoved) this.onChange();
    this.isStale = false;
  }
}
