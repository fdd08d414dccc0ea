import { plainText, trimSpaces } from '../../src/base/text.ts';
import { splitCommand } from '../../src/contracts/gm-commands.ts';
import type { GroupKind } from '../../src/contracts/social.ts';
import { MAX_LINE_LENGTH } from '../../src/contracts/social.ts';
import { nameOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { answerDialog } from '../dialogs/dialogs.ts';
import { requestRank } from '../social/social-requests.ts';
import { isBlocking, isInGroup, refusalsOf, takeSocialTurn, tellRealm } from '../social/social-state.ts';
import type { ChatRequest } from './messages.ts';
import { playersInEarshot, takeTurnToSpeak, tell, tellNotOnline } from './speech.ts';

/** A colour counts towards the length, with the mark before it. */
const COLOUR_LENGTH = 7;

/** R-CHAT-2 */
export const isDroppedLine = ({ text, colour }: ChatRequest): boolean =>
  text === '' || text.length + (colour ? COLOUR_LENGTH : 0) > MAX_LINE_LENGTH;

/** R-CHAT */
export function requestChat(world: World, player: number, request: ChatRequest): void {
  const { colour, to } = request;
  const text = plainText(request.text);
  if (isDroppedLine(request) || text === '') return;
  if (to !== undefined) return whisper(world, player, plainText(to), text, colour);
  if (answerDialog(world, player, text)) return;
  if (!text.startsWith('/')) return speak(world, player, 'say', text, colour);

  const { name, rest } = splitCommand(text);
  if (name === 's' && trimSpaces(rest) === '') tell(world, player, 'Usage: /s <text>');
  else if (name === 's') speak(world, player, 'shout', rest, colour);
  else if (name === 'p') speakToGroup(world, player, 'party', rest, colour);
  else if (name === 'g') speakToGroup(world, player, 'guild', rest, colour);
  else if (name === 'w') whisperTyped(world, player, rest, colour);
  else if (name === 'rank') requestRank(world, player, rest);
  else if (takeSocialTurn(world, player))
    world.reports.push({ kind: 'commandTyped', playerId: world.components.Identity.id[player], line: text });
}

export function requestWhisperBlock(world: World, player: number, isOn: boolean): void {
  if (!takeSocialTurn(world, player)) return;
  world.components.Chatter.blocksWhispers[player] = isOn ? 1 : 0;
  world.events.toSelf(player, { kind: 'blocksWhispers', isOn });
  if (world.area) tellRealm(world, player, { kind: 'refuses', refuses: refusalsOf(world, player) });
}

function speak(world: World, player: number, channel: 'say' | 'shout', text: string, colour?: string): void {
  if (!takeTurnToSpeak(world, player)) return;
  const listeners = playersInEarshot(world, player, channel).filter(
    (other) => !isBlocking(world, other, player, 'whispers'),
  );
  world.events.toPlayers(listeners, player, { kind: 'spoke', channel, text, colour });
  world.bus.emit({ kind: 'said', player, text });
}

/** R-GROUP-4 */
function speakToGroup(world: World, player: number, to: GroupKind, text: string, colour?: string): void {
  if (!isInGroup(world, player, to)) tell(world, player, `You are not in a ${to}.`);
  else if (trimSpaces(text) === '') tell(world, player, `Usage: /${to[0]} <text>`);
  else if (takeTurnToSpeak(world, player))
    tellRealm(world, player, { kind: 'remark', to, remark: { kind: 'line', text, colour } });
}

function whisperTyped(world: World, player: number, line: string, colour?: string): void {
  const [, name, text] = /^ *"?(\w+)"? +([^ ].*)$/.exec(line) ?? [];
  if (text) whisper(world, player, name, text, colour);
  else tell(world, player, 'Usage: /w <name> <text>');
}

function whisper(world: World, player: number, name: string, text: string, colour?: string): void {
  if (!takeTurnToSpeak(world, player)) return;
  const listener = world.names.find(name);
  if (listener === undefined && world.area)
    return tellRealm(world, player, {
      kind: 'whisper',
      to: name,
      remark: { kind: 'line', text, colour },
      requestId: 0,
    });
  if (listener === undefined) return tellNotOnline(world, player, name);
  const to = nameOf(world, listener);
  if (world.components.Chatter.blocksWhispers[listener] || isBlocking(world, listener, player, 'whispers'))
    world.events.toSelf(player, { kind: 'whisperBlocked', by: to });
  else
    world.events.toPlayers(new Set([player, listener]), player, {
      kind: 'spoke',
      channel: 'whisper',
      text,
      colour,
      to,
    });
}
