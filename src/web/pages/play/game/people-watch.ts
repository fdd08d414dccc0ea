import { keepLatest } from '../../../../client/latest.ts';
import { ChatChannel } from '../../../../protocol/aupacket/layouts/chat.ts';
import { GuildRank } from '../../../../protocol/aupacket/layouts/guild.ts';
import { leadsGuild, openQuestions } from './approaches.ts';
import type { Game } from './game.ts';
import { takeSocialNews } from './social-news.ts';

/** Tells the player what has changed among other people. */
export class PeopleWatch {
  private readonly game: Game;
  private notice = '';
  private petitionCount = 0;
  private questionCount = 0;

  constructor(game: Game) {
    this.game = game;
  }

  catchUp(): void {
    const { game } = this;
    const { chat, guild } = game.model;
    for (const text of [...takeSocialNews(game.model), ...this.newPetitions()]) {
      keepLatest(chat, { channel: ChatChannel.notice, text });
      game.tell(text);
    }
    if (guild.notice && guild.notice !== this.notice)
      keepLatest(chat, { channel: ChatChannel.guild, text: `Notice of ${guild.name}: ${guild.notice}` });
    this.notice = guild.notice;
    if (guild.name && game.panel?.kind === 'founding') game.show({ kind: 'people', tab: 'Guild' });

    // An invitation lapses without a packet.
    const { length } = openQuestions(game);
    if (length !== this.questionCount) game.onChange();
    this.questionCount = length;
  }

  private newPetitions(): string[] {
    const { model } = this.game;
    const members = leadsGuild(model) ? [...model.guild.members.values()] : [];
    const { length } = members.filter(({ rank }) => rank === GuildRank.applicant || rank === GuildRank.leaving);
    const hasGrown = length > this.petitionCount;
    this.petitionCount = length;
    return hasGrown ? ['Someone asks to join or leave your guild. Answer under People.'] : [];
  }
}
