import { DANGER_PREFIX, decodeDanger } from '../protocols/aupacket/codec/danger.ts';
import type { Vec3 } from '../protocols/aupacket/codec/fields.ts';
import { CharacterOp, MoveFlag } from '../protocols/aupacket/codec/layouts/character.ts';
import { ChatChannel, ChatOp, splitColour } from '../protocols/aupacket/codec/layouts/chat.ts';
import { ExtensionOp } from '../protocols/aupacket/codec/layouts/extension.ts';
import { ItemOp, ItemStatus } from '../protocols/aupacket/codec/layouts/item.ts';
import { ManagerOp } from '../protocols/aupacket/codec/layouts/session.ts';
import { SkillOp } from '../protocols/aupacket/codec/layouts/skill.ts';
import { type TitleFields, TitleOp } from '../protocols/aupacket/codec/layouts/title.ts';
import type { FieldsOf, Packet } from '../protocols/aupacket/codec/packets.ts';
import { NpcFunction } from '../tables/content.ts';
import { DoorsModel } from './doors-model.ts';
import { JournalModel } from './journal-model.ts';
import { keepLatest } from './latest.ts';
import {
  applyChanges,
  type HeardLine,
  positionAt,
  type SeenCharacter,
  type SeenDanger,
  type SeenItem,
  seenFromWhole,
} from './seen.ts';
import { SkillsModel } from './skills-model.ts';
import { FriendsModel } from './social/friends-model.ts';
import { GuildModel } from './social/guild-model.ts';
import { PartyModel } from './social/party-model.ts';
import { TradeModel } from './social/trade-model.ts';

/** What a player sees, kept up to date from the server's packets alone. */
export class WorldModel {
  /** The player's CID, or 0 until the server sends it. */
  cid = 0;
  /** By CID, the player's own included. */
  readonly characters = new Map<number, SeenCharacter>();
  /** By IID: the player's own, what others wear, what lies on the ground, and the shop last listed. */
  readonly items = new Map<number, SeenItem>();
  /** The latest chat lines. */
  readonly chat: HeardLine[] = [];
  /** The latest add-on messages, and refusals of the player's own. */
  readonly addOns: FieldsOf<'extension'>[] = [];
  /** By TID: when a potion can be drunk again, on `clock`. */
  readonly cooldowns = new Map<number, number>();
  readonly party: PartyModel;
  readonly guild: GuildModel;
  readonly friends: FriendsModel;
  readonly trade: TradeModel;
  readonly skills: SkillsModel;
  readonly journal = new JournalModel();
  readonly map = new DoorsModel();
  /** Whether a round-trip scroll has left it a free return. */
  canReturn = false;
  /** With it, `WorldClient.resume` goes on after a dropped connection. */
  reconnectKey: number | undefined;
  /** Bits of `RefusalFlag`, as the server last confirmed them. */
  refusals = 0;
  gmLevel = 0;
  blocksWhispers = false;
  /** The latest packets that contradicted the model. A correct server causes none. */
  readonly contradictions: string[] = [];
  readonly clock: () => number;
  private marks: SeenDanger[] = [];
  /** After a reconnect the server removes what it believes the client had, which need not be what arrived. */
  private isStartingOver = false;

  constructor(clock: () => number = () => performance.now()) {
    this.clock = clock;
    this.party = new PartyModel(this);
    this.guild = new GuildModel(this);
    this.friends = new FriendsModel(this);
    this.trade = new TradeModel(this);
    this.skills = new SkillsModel(clock);
  }

  get self(): SeenCharacter {
    const self = this.characters.get(this.cid);
    if (!self) throw new Error('the player is not in the world yet');
    return self;
  }

  others(kind: SeenCharacter['kind']): SeenCharacter[] {
    return [...this.characters.values()].filter((seen) => seen.kind === kind && seen.cid !== this.cid);
  }

  groundItems(): SeenItem[] {
    return [...this.items.values()].filter(({ status }) => status === ItemStatus.ground);
  }

  shopEntries(): SeenItem[] {
    return [...this.items.values()].filter(({ status }) => status === ItemStatus.shop);
  }

  /** The items in the bags and worn. For another player, only worn items are known. */
  inventory(cid = this.cid): SeenItem[] {
    return [...this.items.values()].filter(
      ({ status, ownerCid }) => ownerCid === cid && (status === ItemStatus.bag || status === ItemStatus.worn),
    );
  }

  /** The telegraphed areas that are still to be struck, or that linger. An area is dropped when its caster leaves view. */
  dangers(): SeenDanger[] {
    const nowMs = this.clock();
    return this.marks.filter(({ casterCid, endsAtMs }) => endsAtMs > nowMs && this.characters.has(casterCid));
  }

  positionOf(seen: SeenCharacter): Vec3 {
    return positionAt(seen, this.clock());
  }

  contradict(what: string): void {
    if (!this.isStartingOver) keepLatest(this.contradictions, what);
  }

  apply({ name, fields }: Packet): void {
    switch (name) {
      case 'character':
        return this.applyCharacter(fields);
      case 'view':
        return this.applyView(fields);
      case 'move':
        return this.applyMove(fields);
      case 'item':
        return this.applyItem(fields);
      case 'action':
        return this.change(fields.targetCid, (target) => applyChanges(target, { factors: fields.factors }));
      case 'skill':
        return this.applySkill(fields);
      case 'uiStatus':
        this.skills.shortcuts = [...(fields.slots ?? [])];
        return;
      case 'reconnect':
        this.reconnectKey = fields.key;
        return fields.accepted ? this.startOver() : undefined;
      case 'chat':
        return this.applyChat(fields);
      case 'shop':
        return this.applyPrice(fields);
      case 'extension':
        return this.applyExtension(fields);
      case 'party':
        return this.party.apply(fields);
      case 'partyManage':
        return this.party.applyManagement(fields);
      case 'guild':
        return this.guild.apply(fields);
      case 'friend':
        return this.friends.apply(fields);
      case 'trade':
        return this.trade.apply(fields);
      case 'title':
        return this.applyTitle(fields);
      case 'admin':
        this.gmLevel = fields.gm?.level ?? 0;
        return;
      case 'charManager':
        if (fields.op === ManagerOp.loadMap) this.cid = fields.cid ?? 0;
        return;
      default:
    }
  }

  private startOver(): void {
    this.isStartingOver = true;
    for (const cid of this.characters.keys()) {
      this.skills.forget(cid);
      if (cid !== this.cid) this.characters.delete(cid);
    }
    this.items.clear();
    this.self.titleTid = 0;
    // The packets that ended these may have been lost. A party that goes on is sent again.
    this.party.forget();
    this.trade.forget();
  }

  private applySkill(fields: FieldsOf<'skill'>): void {
    const { target, factors } = fields.action ?? {};
    // The caster of a skill that lands may be out of view.
    if (fields.op === SkillOp.result) this.change(target?.id, (seen) => applyChanges(seen, { factors }));
    else this.change(fields.owner?.id, () => this.skills.apply(fields, this.cid));
  }

  private applyCharacter(fields: FieldsOf<'character'>): void {
    this.skills.noteCharacter(fields);
    if (fields.cid === this.cid) {
      this.skills.points = fields.factors?.result?.dirt?.skillPoints ?? this.skills.points;
      if (fields.money !== undefined) this.isStartingOver = false;
    }
    if (fields.op === CharacterOp.add) this.add(seenFromWhole(fields));
    else if (fields.op === CharacterOp.update) this.change(fields.cid, (seen) => this.update(seen, fields));
    else if (fields.op === CharacterOp.options) this.refusals = fields.optionFlags ?? 0;
    else if (fields.op === CharacterOp.remove) {
      this.change(fields.cid, ({ cid }) => {
        this.characters.delete(cid);
        this.skills.forget(cid);
        for (const { iid } of this.inventory(cid)) this.items.delete(iid);
      });
    }
  }

  private update(seen: SeenCharacter, fields: FieldsOf<'character'>): void {
    const { runSpeed } = fields.factors?.result?.status ?? {};
    // A new speed applies only to the rest of the move.
    if (runSpeed !== undefined && runSpeed / 10 !== seen.runSpeed)
      seen.lastMove = { ...seen.lastMove, from: this.positionOf(seen), startedAtMs: this.clock() };
    applyChanges(seen, fields);
  }

  private applyView({ character, events = [], items = [], skills = [] }: FieldsOf<'view'>): void {
    for (const item of items) this.applyItem(item);
    for (const skill of skills) this.applySkill(skill);
    if (!character) return;
    this.skills.noteCharacter(character);
    const { cid, tid, name, actionStatus, factors, position } = character;
    const seen = seenFromWhole({ cid, tid, name, actionStatus, factors, move: { position } });
    for (const { event, data } of events) seen.functions.set(event?.function ?? 0, data?.value ?? 0);
    const trainer = events.find(({ event }) => event?.function === NpcFunction.trainer);
    if (trainer) seen.teaches = trainer.data;
    this.add(seen);
  }

  private applyMove({ cid, position, destination, moveFlags = 0 }: FieldsOf<'move'>): void {
    this.change(cid, (seen) => {
      const from = position ?? this.positionOf(seen);
      const to = moveFlags & MoveFlag.stopped ? from : (destination ?? from);
      seen.lastMove = { from, to, running: (moveFlags & MoveFlag.running) !== 0, startedAtMs: this.clock() };
    });
  }

  private applyItem(fields: FieldsOf<'item'>): void {
    const { op, iid = 0, tid = 0, ownerCid = 0, status = 0, count = 0, ground } = fields;
    if (op === ItemOp.used) this.cooldowns.set(tid, this.clock() + Number(fields.cooldownMs ?? 0));
    if (op === ItemOp.returnGained || op === ItemOp.returnSpent) this.canReturn = op === ItemOp.returnGained;
    if (op !== ItemOp.add && op !== ItemOp.update && op !== ItemOp.remove) return;
    const known = this.items.get(iid);
    if ((op === ItemOp.add) === (known !== undefined)) {
      this.contradict(`item ${iid} is ${known ? 'added twice' : 'not known'}`);
    }
    const slot = status === ItemStatus.worn ? undefined : (fields.slot ?? known?.slot);
    const item = { iid, tid, ownerCid, status, count, slot, position: ground?.position };
    if (op === ItemOp.remove) this.items.delete(iid);
    else this.items.set(iid, item);
    if (op !== ItemOp.remove && status === ItemStatus.offered) this.trade.noteOffered(item);
  }

  private applyExtension(fields: FieldsOf<'extension'>): void {
    const { op, prefix, payload, senderCid: casterCid = 0 } = fields;
    if (this.journal.apply(prefix, payload) || this.map.apply(prefix, payload)) return;
    if (op !== ExtensionOp.helloAck) keepLatest(this.addOns, fields);
    const danger = op === ExtensionOp.addOnReceive && prefix === DANGER_PREFIX && payload && decodeDanger(payload);
    if (!danger) return;
    const strikesAtMs = this.clock() + danger.windUpMs;
    this.marks = this.marks.filter(({ id, endsAtMs }) => id !== danger.id && endsAtMs > this.clock());
    keepLatest(this.marks, { ...danger, casterCid, strikesAtMs, endsAtMs: strikesAtMs + danger.lingerMs });
  }

  private applyTitle({ op, name, titleTid = 0, on }: TitleFields): void {
    if (op !== TitleOp.shown) return;
    for (const seen of this.characters.values())
      if (seen.kind === 'player' && seen.name === name) seen.titleTid = on ? titleTid : 0;
  }

  private applyPrice({ iid = 0, detail }: FieldsOf<'shop'>): void {
    const entry = this.items.get(iid);
    if (entry && detail) this.items.set(iid, { ...entry, price: detail.price });
  }

  private applyChat({ op, channel = 0, senderName: from, targetName: to, message = '' }: FieldsOf<'chat'>): void {
    if (op === ChatOp.line) keepLatest(this.chat, { channel, ...splitColour(message), from, to });
    else if (op === ChatOp.whisperBlocked)
      keepLatest(this.chat, { channel: ChatChannel.notice, text: `${to} is blocking whispers.` });
    else if (op === ChatOp.blockWhispers || op === ChatOp.allowWhispers)
      this.blocksWhispers = op === ChatOp.blockWhispers;
  }

  private add(seen: SeenCharacter): void {
    if (this.characters.has(seen.cid)) this.contradict(`character ${seen.cid} is added twice`);
    this.characters.set(seen.cid, seen);
  }

  private change(cid: number | undefined, change: (seen: SeenCharacter) => void): void {
    const seen = this.characters.get(cid ?? 0);
    if (seen) change(seen);
    else this.contradict(`character ${cid} is not in view`);
  }
}
