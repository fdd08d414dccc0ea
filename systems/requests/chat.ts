import type { ChatRequest } from '../../src/engine/commands.ts';
import { nameOf } from '../../src/engine/entities.ts';
import { takeToken } from '../../src/engine/token-bucket.ts';
import type { World } from '../../src/engine/world.ts';
import { splitCommand } from '../../src/messages/gm-commands.ts';
import { noteSlip } from '../actions/slips.ts';
import { playersInEarshot, tell } from '../actions/speech.ts';

const LONGEST_LINE = 255;
/** A colour counts towards the length, with the mark before it. */
const COLOUR_LENGTH = 7;

/** R-CHAT */
export function requestChat(world: World, player: number, { text, colour, to }: ChatRequest): void {
  if (text === '' || text.length + (colour ? COLOUR_LENGTH : 0) > LONGEST_LINE) return;
  if (to !== undefined) return whisper(world, player, to, text, colour);
  if (!text.startsWith('/')) return speak(world, player, 'say', text, colour);

  const { name, rest } = splitCommand(text);
  if (name === 's' && rest.trim() === '') tell(world, player, 'Usage: /s <text>');
  else if (name === 's') speak(world, player, 'shout', rest, colour);
  else if (name === 'p') tell(world, player, 'You are not in a party.');
  else if (name === 'g') tell(world, player, 'You are not in a guild.');
  else world.reports.push({ kind: 'commandTyped', playerId: world.components.Identity.id[player], line: text });
}

export function requestWhisperBlock(world: World, player: number, isOn: boolean): void {
  world.components.Chatter.blocksWhispers[player] = isOn ? 1 : 0;
  world.events.toSelf(player, { kind: 'blocksWhispers', isOn });
}

export function isMuted(world: World, player: number): boolean {
  return world.now < world.components.Chatter.mutedUntil[player];
}

function speak(world: World, player: number, channel: 'say' | 'shout', text: string, colour?: string): void {
  if (!takeTurn(world, player)) return;
  world.events.toPlayers(playersInEarshot(world, player, channel), player, { kind: 'spoke', channel, text, colour });
}

function whisper(world: World, player: number, name: string, text: string, colour?: string): void {
  if (!takeTurn(world, player)) return;
  const listener = world.names.find(name);
  if (listener === undefined) return tell(world, player, `${name || 'That player'} is not online.`);
  const to = nameOf(world, listener);
  if (world.components.Chatter.blocksWhispers[listener])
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

/** Tells a player who may not speak now why. */
function takeTurn(world: World, player: number): boolean {
  const { settings, components, now } = world;
  const pace = { burst: settings['limits.chat_burst'], everyMs: 60_000 / settings['limits.chat_per_minute'] };
  if (isMuted(world, player)) {
    tell(
      world,
      player,
      `You are muted for another ${Math.ceil((components.Chatter.mutedUntil[player] - now) / 60_000)} min.`,
    );
    return false;
  }
  if (takeToken(components.Chatter.linesFullAt, player, now, pace)) return true;
  world.limitHits.chat_per_minute++;
  noteSlip(world, player, 'refused');
  tell(world, player, 'You are talking too fast. That line was not sent.');
  return false;
}
