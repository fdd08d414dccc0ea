import { ChatChannel, ChatOp, chat, withColour } from '../protocols/aupacket/codec/layouts/chat.ts';
import type { FieldsOf } from '../protocols/aupacket/codec/packets.ts';
import { Requests } from './requests.ts';

/** Chat and commands. Incoming lines appear in the world model. */
export class Talk extends Requests {
  /** `colour` is six hex digits. */
  say(text: string, colour?: string): void {
    this.send({ op: ChatOp.line, channel: ChatChannel.say, message: withColour(text, colour) });
  }

  shout(text: string, colour?: string): void {
    this.say(`/s ${text}`, colour);
  }

  whisper(targetName: string, text: string, colour?: string): void {
    this.send({ op: ChatOp.line, channel: ChatChannel.whisper, targetName, message: withColour(text, colour) });
  }

  blockWhispers(isOn: boolean): void {
    this.send({ op: isOn ? ChatOp.blockWhispers : ChatOp.allowWhispers });
  }

  /** Resolves to the next system message, which is the reply unless an unrelated notice arrives first. */
  async command(line: string): Promise<string> {
    const reply = this.channel.next('chat', ({ channel }) => channel === ChatChannel.notice);
    this.say(line);
    return (await reply).message ?? '';
  }

  private send(fields: FieldsOf<'chat'>): void {
    this.channel.send(chat, { senderCid: this.model.cid, ...fields });
  }
}
