// What a GM can do to a player, and the command for each.
import { GM_COMMANDS, MAX_MINUTES } from '../../../../contracts/gm-commands.ts';
import type { Field, Proposal } from '../commands/proposal.ts';

export interface Target {
  readonly name: string;
  /** How a command refers to the target: `#id` or `@account` where known, since a name may have changed hands. */
  readonly reference: string;
}

const REASON: Field = { name: 'reason', label: 'Reason, if any', isOptional: true };
const MINUTES: Field = { name: 'minutes', label: 'Minutes', range: [1, MAX_MINUTES] };

const joined = (...words: string[]): string => words.filter(Boolean).join(' ');

export const muteOf = ({ name, reference }: Target): Proposal => ({
  verb: 'Mute',
  name,
  effect: 'The account cannot chat until the time is up.',
  fields: [{ ...MINUTES, initial: 10 }, REASON],
  lineFor: ({ minutes, reason }) => joined('/chatban', reference, minutes, reason),
});

export const kickOf = ({ name, reference }: Target): Proposal => ({
  verb: 'Kick',
  name,
  effect: 'The player is told why, saved and disconnected, and may come straight back.',
  fields: [REASON],
  lineFor: ({ reason }) => joined('/kick', reference, reason),
});

function banWith(command: 'ban' | 'banip', { name, reference }: Target): Omit<Proposal, 'verb' | 'effect'> {
  return {
    name,
    isDestructive: true,
    fields: [{ ...MINUTES, label: 'Minutes, or empty to ban for good', isOptional: true }, REASON],
    lineFor({ minutes, reason }) {
      // Without brackets, "3 warnings" would be a ban of three minutes.
      const readsAsMinutes = !minutes && GM_COMMANDS[command].parameters.minutes.begins.test(reason);
      return joined(`/${command}`, reference, minutes, readsAsMinutes ? `(${reason})` : reason);
    },
  };
}

export const banOf = (target: Target): Proposal => ({
  verb: 'Ban',
  effect: 'The whole account is disconnected and cannot sign in.',
  ...banWith('ban', target),
});

export const addressBanOf = (target: Target): Proposal => ({
  verb: 'Ban address',
  heading: 'Ban the address of',
  effect: 'Everyone at that address, which may be a household or a school, is disconnected and kept out.',
  ...banWith('banip', target),
});
