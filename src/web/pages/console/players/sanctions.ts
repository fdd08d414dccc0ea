// What a GM can do to a player, and the command for each.
import { GM_COMMANDS } from '../../../../messages/gm-commands.ts';

export interface Terms {
  readonly minutes: string;
  readonly reason: string;
}

export interface Sanction {
  readonly verb: string;
  /** What goes before the name in the dialog's heading, if not the verb. */
  readonly heading?: string;
  readonly effect: string;
  readonly needsOnline?: boolean;
  readonly minutes?: { readonly label: string; readonly initial: string; readonly isRequired: boolean };
  readonly lineFor: (name: string, terms: Terms) => string;
}

const joined = (...words: string[]): string => words.filter(Boolean).join(' ');

export const MUTE: Sanction = {
  verb: 'Mute',
  effect: 'The account cannot chat until the time is up.',
  minutes: { label: 'Minutes', initial: '10', isRequired: true },
  lineFor: (name, { minutes, reason }) => joined('/chatban', name, minutes, reason),
};

export const KICK: Sanction = {
  verb: 'Kick',
  effect: 'The player is told why, saved and disconnected, and may come straight back.',
  needsOnline: true,
  lineFor: (name, { reason }) => joined('/kick', name, reason),
};

function banWith(command: 'ban' | 'banip'): Pick<Sanction, 'minutes' | 'lineFor'> {
  return {
    minutes: { label: 'Minutes, or empty to ban for good', initial: '', isRequired: false },
    lineFor(name, { minutes, reason }) {
      // Without brackets, "3 warnings" would be a ban of three minutes.
      const readsAsMinutes = !minutes && GM_COMMANDS[command].parameters.minutes.begins.test(reason);
      return joined(`/${command}`, name, minutes, readsAsMinutes ? `(${reason})` : reason);
    },
  };
}

export const BAN: Sanction = {
  verb: 'Ban',
  effect: 'The whole account is disconnected and cannot sign in.',
  ...banWith('ban'),
};

export const BAN_ADDRESS: Sanction = {
  verb: 'Ban address',
  heading: 'Ban the address of',
  effect: 'Everyone at that address, which may be a household or a school, is disconnected and kept out.',
  needsOnline: true,
  ...banWith('banip'),
};
