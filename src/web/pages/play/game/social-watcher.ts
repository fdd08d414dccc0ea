import { ChatChannel } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import { GuildRank } from '../../../../protocols/aupacket/codec/layouts/guild.ts';
import type { Game } from './game.ts';
import { describeChanges, type GroupState, groupStateOf } from './group-changes.ts';
import { leadsGuild, openQuestions } from './invitations.ts';
import { takeSocialMessages } from './social-messages.ts';

/** After a resume, the server has sent the party and the guild again within this time. */
const RESEND_MS = 1_000;

/** Tells the player about changes to their party, guild, friends and trades. */
export class SocialWatcher {
  private readonly game: Game;
  private groups: GroupState;
  private notice = '';
  private guildRequestCount = 0;
  private questionCount = 0;
  /** While it is set, the groups are being sent again, and only the outcome is worth reporting. */
  private quietUntilMs: number | undefined;

  constructor(game: Game) {
    this.game = game;
    this.groups = groupStateOf(game.model);
  }

  noteConnection(): void {
    this.quietUntilMs = this.game.model.clock() + RESEND_MS;
  }

  /** Call it after each packet about a group, or a change that the next packet undoes would be missed. */
  noteGroups(): void {
    if (this.quietUntilMs !== undefined) return;
    const before = this.groups;
    this.groups = groupStateOf(this.game.model);
    this.report(describeChanges(before, this.groups));
  }

  catchUp(): void {
    const { game } = this;
    const { guild } = game.model;
    if (this.quietUntilMs !== undefined) {
      if (game.model.clock() < this.quietUntilMs) return;
      this.quietUntilMs = undefined;
      this.noteGroups();
    }
    this.report([...takeSocialMessages(game.model), ...this.newGuildRequests()]);
    if (guild.notice && guild.notice !== this.notice)
      game.addLine({ channel: ChatChannel.guild, from: `Notice of ${guild.name}`, text: guild.notice });
    this.notice = guild.notice;
    if (guild.name && game.panel?.kind === 'founding') game.show({ kind: 'people', tab: 'Guild' });

    // An invitation lapses without a packet.
    const { length } = openQuestions(game);
    if (length !== this.questionCount) game.onChange();
    this.questionCount = length;
  }

  private report(lines: readonly string[]): void {
    for (const text of lines) {
      this.game.addLine({ text });
      this.game.tell(text);
    }
  }

  private newGuildRequests(): string[] {
    const { model } = this.game;
    const members = leadsGuild(model) ? [...model.guild.members.values()] : [];
    const { length } = members.filter(({ rank }) => rank === GuildRank.applicant || rank === GuildRank.leaving);
    const hasGrown = length > this.guildRequestCount;
    this.guildRequestCount = length;
    return hasGrown ? ['Someone asks to join or leave your guild. Answer under People.'] : [];
  }
}
