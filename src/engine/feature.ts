import type { PlayerCommand, Request } from './commands.ts';
import type { System } from './schedule.ts';
import type { World } from './world.ts';
import type { WorldEvent } from './world-events.ts';

/** The parts of a tick, in order. Within one, systems run in the order of their features. */
export const PHASES = ['input', 'think', 'move', 'fight', 'resolve', 'upkeep', 'output'] as const;

type PlayerHandlers<Message extends { readonly kind: string }> = {
  readonly [Kind in Message['kind']]?: (world: World, player: number, message: Message & { kind: Kind }) => void;
};

/** A part of the game: a folder in `systems/`, and the components that it owns. */
export interface Feature {
  readonly systems?: { readonly [Phase in (typeof PHASES)[number]]?: readonly System[] };
  /** What a player in game may ask for. Nothing in a request is trusted. */
  readonly requests?: PlayerHandlers<Request>;
  /** What the zone may do to a player. */
  readonly commands?: PlayerHandlers<PlayerCommand>;
  /** Listeners on `world.bus`, for reactions and clean-up. */
  readonly on?: {
    readonly [Kind in WorldEvent['kind']]?: (world: World, event: WorldEvent & { kind: Kind }) => void;
  };
}

export function systemsOf(features: readonly Feature[]): System[] {
  return PHASES.flatMap((phase) => features.flatMap(({ systems }) => systems?.[phase] ?? []));
}

export function subscribe(world: World, features: readonly Feature[]): void {
  for (const [kind, listener] of features.flatMap(({ on = {} }) => Object.entries(on))) {
    const hear = listener as (world: World, event: WorldEvent) => void;
    world.bus.on(kind as WorldEvent['kind'], (event) => hear(world, event));
  }
}
