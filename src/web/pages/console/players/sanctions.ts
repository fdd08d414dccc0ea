// What a GM can do to a player, and the command for each.
import { GM_COMMANDS } from '../../../../messages/gm-commands.ts';

export interface Terms {
  readonly minutes: string;
  readonly reason: string;
}

export interface Sanction {
  readonly verb: string;
  readonly effect: string;
  readonly minutes?: { readonly label: string; readonly initial: string; readonly isRequired: boolean };
  readonly hasReason?: boolean;
  readonly lineFor: (name: string, terms: Terms) => string;
}

const joined = (...words: string[]): string => words.filter(Boolean).join(' ');

export const MUTE: Sanction = {
  verb: 'Mute',
  effect: 'The account cannot chat until the time is up or the shard restarts.',
  minutes: { label: 'Minutes', initial: '10', isRequired: true },
  lineFor: (name, { minutes }) => joined('/chatban', name, minutes),
};

export const KICK: Sanction = {
  verb: 'Kick',
  effect: 'The player is told why, saved and disconnected, and may come straight back.',
  hasReason: true,
  lineFor: (name, { reason }) => joined('/kick', name, reason),
};

export const BAN: Sanction = {
  verb: 'Ban',
  effect: 'The whole account is disconnected and cannot sign in.',
  minutes: { label: 'Minutes, or empty to ban for good', initial: '', isRequired: false },
  hasReason: true,
  lineFor(name, { minutes, reason }) {
    // Without brackets, "3 warnings" would be a ban of three minutes.
    const readsAsMinutes = !minutes && GM_COMMANDS.ban.parameters.minutes.begins.test(reason);
    return joined('/ban', name, minutes, readsAsMinutes ? `(${reason})` : reason);
  },
};
