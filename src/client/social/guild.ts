import { GuildEventOp, GuildOp, guild, guildEvent } from '../../protocols/aupacket/codec/layouts/guild.ts';
import { EventKind } from '../../protocols/aupacket/codec/layouts/npc.ts';
import { NpcFunction } from '../../tables/content.ts';
import { Requests } from '../requests.ts';
import { Talk } from '../talk.ts';

export class Guild extends Requests {
  /** An NPC in reach that founds guilds answers with a `guildEvent` packet. */
  openAt(npcCid: number): void {
    const event = { kind: EventKind.character, sourceId: npcCid, function: NpcFunction.guild };
    this.channel.send(guildEvent, { op: GuildEventOp.request, event, cid: this.model.cid });
  }

  create(guildName: string, password: string): void {
    this.channel.send(guild, { op: GuildOp.create, guildName, password });
  }

  invite(name: string): void {
    this.sendAboutMember(GuildOp.invite, name);
  }

  decline(guildName: string): void {
    this.answer(GuildOp.decline, guildName);
  }

  /** Accepts the guild's invitation, or applies to join if there is none. */
  join(guildName: string): void {
    this.answer(GuildOp.join, guildName);
  }

  admit(name: string): void {
    this.sendAboutMember(GuildOp.join, name);
  }

  /** A member asks to leave, and an applicant withdraws. */
  leave(): void {
    this.channel.send(guild, { op: GuildOp.leave });
  }

  letLeave(name: string): void {
    this.sendAboutMember(GuildOp.letLeave, name);
  }

  /** Also rejects an applicant. */
  kick(name: string): void {
    this.sendAboutMember(GuildOp.kick, name);
  }

  disband(password: string): void {
    this.channel.send(guild, { op: GuildOp.disband, password });
  }

  setNotice(text: string): void {
    this.channel.send(guild, { op: GuildOp.notice, notice: text || undefined });
  }

  setRank(name: string, rank: 'member' | 'deputy' | 'master'): void {
    this.type(`/rank ${name} ${rank}`);
  }

  say(text: string): void {
    this.type(`/g ${text}`);
  }

  private type(line: string): void {
    new Talk(this.channel, this.model).say(line);
  }

  private answer(op: number, guildName: string): void {
    this.model.guild.invitations.drop(guildName);
    this.channel.send(guild, { op, guildName });
  }

  private sendAboutMember(op: number, name: string): void {
    this.channel.send(guild, { op, member: { name } });
  }
}
