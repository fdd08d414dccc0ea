import { plainText } from '../../src/base/text.ts';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import { NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { noteViolation } from '../session/violations.ts';

const SHOUT_RADII = 3;

export function tell(world: World, player: number, text: string): void {
  world.events.toSelf(player, { kind: 'notice', text: plainText(text) });
}

export function tellNotOnline(world: World, player: number, name: string): void {
  tell(world, player, `${name || 'That player'} is not online.`);
}

export function announce(world: World, text: string): void {
  world.events.toPlayers(world.names.everyone(), NOBODY, { kind: 'announcement', text: plainText(text) });
}

/** R-CHAT-1 and R-CHAT-5. A player who speaks is first in the list, so its own line is flushed without delay. */
export function playersInEarshot(world: World, speaker: number, channel: 'say' | 'shout'): number[] {
  const { players, radius } = world.aoi;
  const count = players.collectAround(speaker, channel === 'shout' ? SHOUT_RADII * radius : radius);
  const others = [...players.found.subarray(0, count)].filter((player) => player !== speaker);
  return others.length < count ? [speaker, ...others] : others;
}

export function takesAddOns(world: World, player: number): boolean {
  return world.components.Player.admission[player].route.takesAddOns;
}

export function isMuted(world: World, player: number): boolean {
  return world.now < world.components.Chatter.mutedUntil[player];
}

/** Returns false, and tells the player why, if it is muted or speaking too fast. */
export function takeTurnToSpeak(world: World, player: number): boolean {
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
  noteViolation(world, player, 'refused');
  tell(world, player, 'You are talking too fast. That line was not sent.');
  return false;
}
