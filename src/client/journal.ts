import type { DialogView } from '../contracts/journal.ts';
import { ChatChannel, ChatOp, chat } from '../protocols/aupacket/codec/layouts/chat.ts';
import { QuestOp, quest } from '../protocols/aupacket/codec/layouts/quest.ts';
import { encodeTitle, TitleGoalOp, TitleOp } from '../protocols/aupacket/codec/layouts/title.ts';
import { Requests } from './requests.ts';

const TITLE_REQUESTS = {
  take: { op: TitleOp.goal, subOp: TitleGoalOp.take },
  claim: { op: TitleOp.goal, subOp: TitleGoalOp.claim, skillTid: 0 },
  wear: { op: TitleOp.wear, on: 1 },
  takeOff: { op: TitleOp.wear, on: 0 },
  drop: { op: TitleOp.drop },
};

/** Requests about dialogs, quests and titles. The server explains a refusal in a system message. */
export class Journal extends Requests {
  /** `index` counts from 0. The serial keeps a late answer from choosing in the next dialog. */
  choose({ serial }: DialogView, index: number): void {
    const message = `/${index + 1} ${serial}`;
    this.channel.send(chat, { op: ChatOp.line, channel: ChatChannel.say, senderCid: this.model.cid, message });
  }

  /** This and `handIn` are for a quest that needs no NPC. Any other goes through its NPC's dialog. */
  accept(questTid: number): void {
    this.channel.send(quest, { op: QuestOp.accept, cid: this.model.cid, questTid });
  }

  /** `choice` is an index into the quest's `choices`. */
  handIn(questTid: number, choice = 0): void {
    this.channel.send(quest, { op: QuestOp.complete, cid: this.model.cid, questTid, rewardChoice: choice + 1 });
  }

  abandon(questTid: number): void {
    this.channel.send(quest, { op: QuestOp.abandon, cid: this.model.cid, questTid });
  }

  /** `take` makes the title a goal. `drop` gives up a goal, or deletes a title. */
  title(action: keyof typeof TITLE_REQUESTS, titleTid: number): void {
    this.channel.sendPacket(encodeTitle({ name: this.model.self.name, titleTid, ...TITLE_REQUESTS[action] }));
  }
}
