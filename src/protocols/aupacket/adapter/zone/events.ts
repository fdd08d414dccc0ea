import { isDrop, isPlayer } from '../../../../engine/entities.ts';
import type { GameEvent } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { ActionStatus, CharacterOp, character, MoveFlag, move } from '../../codec/layouts/character.ts';
import { ChatOp, chat } from '../../codec/layouts/chat.ts';
import { AddOnResult, ExtensionOp, extension } from '../../codec/layouts/extension.ts';
import { GuildEventOp, guildEvent } from '../../codec/layouts/guild.ts';
import { ItemOp, item, PickUpResult } from '../../codec/layouts/item.ts';
import { DialogOp, dialog, EventKind } from '../../codec/layouts/npc.ts';
import { ReturnOp, returnToLogin } from '../../codec/layouts/session.ts';
import { SkillAction } from '../../codec/layouts/skill.ts';
import type { FieldsOf } from '../../codec/packets.ts';
import { actionStatusOf, playerFactors, standingAt, wholeCharacter } from '../sheets.ts';
import { Appearances } from './appearances.ts';
import { sendDoors } from './doors.ts';
import { factorsOf, specialStatusOf } from './factors.ts';
import { sendMemberChange } from './guilds.ts';
import { itemFields, placedItemFields } from './items.ts';
import { sendNotification } from './notifications.ts';
import type { Outbox } from './outbox.ts';
import { sendPartyChange } from './parties.ts';
import { QuestUi } from './quest-ui.ts';
import { sendQuestAnswer, sendQuestProgress, sendQuestsOpened } from './quests.ts';
import { sendOwnState, sendRemovals } from './resync.ts';
import { sendShopList, sendShopRemoval, sendShopResult } from './shops.ts';
import {
  sendCast,
  sendCastRefusal,
  sendEffect,
  sendHit,
  sendResult,
  sendSkillChange,
  sendTrainerOpened,
  sendTrainingAnswer,
} from './skills.ts';
import { sendAddOnMessage, sendDanger, sendServerLines, sendSpeech } from './speech.ts';
import { Titles } from './titles.ts';
import { sendTradeStep } from './trades.ts';
import { sendHeldReturn, sendTravel } from './travel.ts';
import { sendEntryComplete, sendInGame, sendMapToLoad, sendOwnCharacter, sendReconnectKey } from './world-entry.ts';

/** Turns each event into its packets. */
export class EventEncoder {
  private readonly world: World;
  private readonly out: Outbox;
  private readonly appearances: Appearances;
  private readonly titles: Titles;
  private readonly questUi: QuestUi;

  constructor(world: World, out: Outbox) {
    this.world = world;
    this.out = out;
    this.titles = new Titles(world, out);
    this.appearances = new Appearances(world, out, this.titles);
    this.questUi = new QuestUi(world, out);
  }

  encode(subject: number, event: GameEvent): void {
    const { out, world } = this;
    const { GroundDrop, Identity, Player, Vitals } = world.components;
    const cid = Identity.id[subject];
    switch (event.kind) {
      case 'appeared':
        return this.appearances.show(subject);
      case 'vanished':
        if (!isDrop(this.world, subject)) return out.removal(cid);
        return out.packet(item, { op: ItemOp.remove, iid: cid, ownerCid: GroundDrop.ownerId[subject] });

      case 'cameIntoView':
        return this.appearances.showAgain(subject);
      case 'wentBeyondView':
        return this.appearances.keepBeyondView(subject);

      case 'moved':
        if (!event.echo) return out.move(cid, event.from, event.to, event.running ? MoveFlag.running : 0);
        return out.packet(move, { cid, position: event.from, destination: event.to, ...event.echo });
      case 'halted': {
        const direction = event.echo?.direction;
        if (!direction) return out.move(cid, event.at, event.at, MoveFlag.snap);
        return out.packet(move, {
          cid,
          position: event.at,
          destination: event.at,
          moveFlags: MoveFlag.snap,
          direction,
        });
      }
      case 'placed':
        out.move(cid, event.at, event.at, MoveFlag.snap);
        return this.update(cid, { move: standingAt(event.at, MoveFlag.snap) });

      case 'turned':
        return this.update(cid, { move: { ...standingAt(event.at, MoveFlag.snap), turnY: event.heading } });

      case 'doorsChanged':
        return sendDoors(out, world, subject, event.isWhole);

      case 'struck':
        return sendHit(out, world, subject, event);
      case 'died': {
        const factors = isPlayer(world, subject) ? factorsOf(world, subject) : undefined;
        return this.update(cid, { factors, actionStatus: ActionStatus.dead });
      }
      case 'resurrected':
        return this.update(cid, { factors: factorsOf(world, subject), actionStatus: ActionStatus.normal });
      case 'statsChanged':
        return this.update(cid, { factors: factorsOf(world, subject) });
      case 'statsModified':
        return this.update(cid, { factors: factorsOf(world, subject, true) });
      case 'statesChanged':
        return this.update(cid, { specialStatus: specialStatusOf(world, subject) });
      case 'statusAdded':
      case 'statusRemoved':
        return sendEffect(out, world, cid, event.status, event.kind === 'statusAdded');

      case 'castBegun':
        return sendCast(out, world, cid, event);
      case 'castRefused':
        return sendCastRefusal(out, cid, event);
      case 'effectOutranked':
        return sendResult(out, [Identity.id[event.caster], cid], event.skill, SkillAction.outranked);
      case 'trainerOpened':
        return sendTrainerOpened(out, cid, event.npcId);
      case 'skillPointsSpent':
        return this.update(cid, { money: BigInt(Player.gold[subject]), factors: factorsOf(world, subject) });
      case 'skillLearned':
      case 'skillUpgraded':
        return sendSkillChange(out, cid, event);
      case 'trainingAnswered':
        return sendTrainingAnswer(out, cid, event);

      case 'levelledUp':
        return out.packet(character, { op: CharacterOp.levelUp, cid });

      case 'goldChanged':
        return this.update(cid, { money: BigInt(Player.gold[subject]) });
      case 'itemAdded':
        return out.packet(item, placedItemFields(ItemOp.add, event.item, cid));
      case 'itemChanged':
        return out.packet(item, itemFields(ItemOp.update, event.item, cid));
      case 'itemPlaced':
        return out.packet(item, placedItemFields(ItemOp.update, event.item, cid));
      case 'itemRemoved':
        return out.packet(item, { op: ItemOp.remove, iid: event.item.liveId, ownerCid: cid });
      case 'itemUsed': {
        const cooldownMs = BigInt(event.cooldownMs);
        return out.packet(item, { op: ItemOp.used, tid: event.tid, ownerCid: cid, targetCid: cid, cooldownMs });
      }
      case 'pickUpAnswered': {
        const status = event.taken ? PickUpResult.taken : PickUpResult.refused;
        return out.packet(item, {
          op: ItemOp.pickUpResult,
          status,
          iid: event.groundItemId,
          tid: event.tid,
          count: event.count,
        });
      }

      case 'dialogGranted': {
        if (this.titles.openWindow(subject, event.npcId)) return;
        const source = { kind: EventKind.character, sourceId: event.npcId, function: NpcFunction.dialog };
        return out.packet(dialog, { op: DialogOp.granted, event: source, cid });
      }
      case 'questsOpened':
        return sendQuestsOpened(out, cid, event.npcId);
      case 'questAnswered':
        return sendQuestAnswer(out, world, cid, event);
      case 'questProgressed':
        return sendQuestProgress(out, world, cid, event.progress);
      case 'titleAnswered':
        return this.titles.sendAnswer(subject, event);
      case 'titleProgressed':
        return this.titles.sendProgress(subject, event.progress);
      case 'titleShown':
        return this.titles.sendShown(subject, event);
      case 'shopListed':
        return sendShopList(out, cid, event);
      case 'shopClosed':
        return sendShopRemoval(out, event);
      case 'shopAnswered':
        return sendShopResult(out, cid, event);

      case 'portalOpened':
      case 'tripBegun':
      case 'tripEnded':
      case 'tripRefused':
      case 'returnGained':
      case 'returnSpent':
      case 'returnFailed':
        return sendTravel(out, cid, event);

      case 'emoted':
        return out.packet(character, { op: CharacterOp.emote, cid, emote: event.emote });
      case 'spoke':
        return sendSpeech(out, world, subject, event);
      case 'telegraphed':
        return sendSpeech(out, world, subject, { kind: 'spoke', channel: 'say', text: event.text });
      case 'areaMarked':
        return sendDanger(out, world, subject, event);
      case 'notice':
      case 'announcement':
        return sendServerLines(out, event);
      case 'dialogChanged':
        return this.questUi.sendDialog(subject);
      case 'journalChanged':
        return this.questUi.sendJournal(subject, event.journal);
      case 'blocksWhispers':
        return out.packet(chat, { op: event.isOn ? ChatOp.blockWhispers : ChatOp.allowWhispers, senderCid: cid });
      case 'whisperBlocked':
        return out.packet(chat, { op: ChatOp.whisperBlocked, targetName: event.by });
      case 'addOnSent':
        return sendAddOnMessage(out, world, subject, event);
      case 'addOnRefused':
        return out.packet(extension, {
          op: ExtensionOp.result,
          requestId: event.requestId,
          result: AddOnResult[event.reason],
        });

      case 'traded':
        return sendTradeStep(out, cid, event);
      case 'tradingChanged':
        return this.update(cid, {
          actionStatus: actionStatusOf(Vitals.hp[subject], world.components.Trader.traders.has(subject)),
        });
      case 'refusalsSet':
        return out.packet(character, { op: CharacterOp.options, cid, ...event.echo });
      case 'partyChanged':
        return sendPartyChange(out, cid, world.settings['limits.party_size'], event);
      case 'memberMet':
        return out.packet(character, wholeCharacter(event.sheet, world.settings));
      case 'memberChanged': {
        const actionStatus = event.isInView ? undefined : actionStatusOf(event.sheet.hp);
        return this.update(event.sheet.id, { factors: playerFactors(event.sheet, world.settings), actionStatus });
      }
      case 'memberPlaced':
        return this.update(event.id, { move: standingAt(event.at, MoveFlag.snap) });
      case 'memberForgotten':
        return out.removal(event.id);
      case 'guildDeskOpened': {
        const source = { kind: EventKind.character, sourceId: event.npcId, function: NpcFunction.guild };
        return out.packet(guildEvent, { op: GuildEventOp.granted, event: source, cid });
      }
      case 'badgeChanged':
        return sendMemberChange(out, { change: event.isWorn ? 'seen' : 'left', ...event.badge });
      case 'notified':
        return sendNotification(out, cid, world.settings, event);

      case 'resumed':
        return sendReconnectKey(out, world, subject, true);
      case 'forgotten':
        this.questUi.forget(subject);
        return sendRemovals(out, world, subject, event.known);
      case 'restored':
        sendOwnState(out, world, subject);
        sendHeldReturn(out, world, subject);
        return this.titles.sendAll(subject);
      case 'returnRefused':
        return out.packet(returnToLogin, { op: ReturnOp.refused, cid });
      case 'admitted':
        return sendMapToLoad(out, world, subject);
      case 'entering':
        return sendOwnCharacter(out, world, subject);
      case 'inGame':
        sendInGame(out, world, subject);
        sendHeldReturn(out, world, subject);
        return this.titles.sendAll(subject);
      case 'entered':
        return sendEntryComplete(out, world, subject);
      default:
        return event satisfies never;
    }
  }

  private update(cid: number, changes: FieldsOf<'character'>): void {
    this.out.packet(character, { op: CharacterOp.update, cid, ...changes });
  }
}
