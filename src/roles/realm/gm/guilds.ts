// The commands for a guild whose master has gone, or has forgotten its password.

import { memberOf } from '../social/guild-views.ts';
import type { GuildRecord } from '../store/records.ts';
import { anyCharacter, type Call, checkRank, type Handlers, refuse } from './call.ts';

function checkRankOfMaster(call: Call, { members }: GuildRecord): void {
  const master = call.store.profiles.get(members.find(({ rank }) => rank === 'master')?.id ?? 0);
  if (master) checkRank(call, master);
}

export const GUILD_HANDLERS = {
  guild_disband(call, { guild: name }) {
    const { socialService, store } = call;
    return socialService.withLock(async () => {
      const guild = store.social.guildNamed(name) ?? refuse(`There is no guild named ${name}.`);
      checkRankOfMaster(call, guild);
      await socialService.membership.disband(guild);
      return `${guild.name} is disbanded.`;
    });
  },

  guild_master(call, { name }) {
    const { socialService, store } = call;
    return socialService.withLock(async () => {
      const heir = anyCharacter(call, name);
      const guild = store.social.guildOf(heir.id);
      if (!guild || memberOf(guild, heir.id)?.rank === 'applicant') refuse(`${heir.name} is not in a guild.`);
      checkRankOfMaster(call, guild);
      await socialService.membership.handOver(guild, heir.id);
      return `${heir.name} is the master of ${guild.name}.`;
    });
  },
} satisfies Partial<Handlers>;
