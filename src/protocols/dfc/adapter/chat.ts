// Turns a client's chat line into a request.

import { plainText } from '../../../base/text.ts';
import { splitCommand } from '../../../contracts/gm-commands.ts';
import { MAX_LINE_LENGTH } from '../../../contracts/social.ts';
import type { Request } from '../../../engine/commands.ts';
import type { Chat } from '../codec/client-messages.ts';

export const RESURRECT = '/resurrect';
const PREFIXES = { zone: '', group: '/p ', world: '/s ', market: '/s ', noob: '/s ', pvp: '/s ' };
const TELL = /^ *(?:"([^"]+)"|'([^']+)'|([^ ]+)) (.+)$/s;
const PARTY_USAGE = 'Usage: /party <invite, accept or decline> <name>, or /party leave';

/** Returns the request, an error message for the sender, or undefined for an empty line. */
export function requestOfChat({ to, text: typed }: Chat): Request | string | undefined {
  if (typed.length > 2 * MAX_LINE_LENGTH) return lineOf(typed);
  const text = plainText(typed);
  if (text === '') return undefined;
  if (to === 'tell') {
    const [, quoted, singlyQuoted, bare, message] = TELL.exec(text) ?? [];
    if (!message) return 'A tell is a name, a space and the message.';
    // Quotes are for a name with a space, which the world writes with an underscore.
    return lineOf(message, (quoted ?? singlyQuoted ?? bare).replaceAll(' ', '_'));
  }
  if (!text.startsWith('/')) return lineOf(PREFIXES[to] + text);
  if (text === RESURRECT) return { kind: 'resurrect' };
  const { name, rest } = splitCommand(text);
  return name === 'party' ? partyRequest(rest) : lineOf(text);
}

function lineOf(text: string, to?: string): Request | string {
  return text.length > MAX_LINE_LENGTH ? 'That line is too long, and was not sent.' : { kind: 'chat', text, to };
}

/** DFC's own group messages are not known, so parties use typed commands. */
function partyRequest(line: string): Request | string {
  if (line.trim() === 'leave') return { kind: 'party', request: { kind: 'leave' } };
  const [, kind, name] = /^(\w+) +"?(\w+)"?$/.exec(line.trim()) ?? [];
  if (kind !== 'invite' && kind !== 'accept' && kind !== 'decline') return PARTY_USAGE;
  return { kind: 'party', request: { kind, target: { id: 0, name } } };
}
