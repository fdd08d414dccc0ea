import { NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';

const SHOUT_RADII = 3;

export function tell(world: World, player: number, text: string): void {
  world.events.toSelf(player, { kind: 'notice', text });
}

export function announce(world: World, text: string): void {
  world.events.toPlayers(world.names.everyone(), NOBODY, { kind: 'announcement', text });
}

/** R-CHAT-1 and R-CHAT-5. A player who speaks comes first, which makes it that player's own news. */
export function playersInEarshot(world: World, speaker: number, channel: 'say' | 'shout'): number[] {
  const { players, radius } = world.views;
  const { x, z } = world.components.Position;
  const count = players.collect(x[speaker], z[speaker], channel === 'shout' ? SHOUT_RADII * radius : radius);
  const others = [...players.found.subarray(0, count)].filter((player) => player !== speaker);
  return others.length < count ? [speaker, ...others] : others;
}

export function takesAddOns(world: World, player: number): boolean {
  return world.components.Player.admission[player].route.takesAddOns;
}
