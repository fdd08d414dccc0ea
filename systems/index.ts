import type { PlayerCommand, Request } from '../src/engine/commands.ts';
import { type Feature, subscribe, systemsOf } from '../src/engine/feature.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World, WorldOptions } from '../src/engine/world.ts';
import { createWorld } from '../src/engine/world.ts';
import { aiFeature } from './ai/index.ts';
import { chatFeature } from './chat/index.ts';
import { combatFeature } from './combat/index.ts';
import { dialogsFeature } from './dialogs/index.ts';
import { handoffFeature } from './handoff/index.ts';
import { instancesFeature } from './instances/index.ts';
import { itemsFeature } from './items/index.ts';
import { lootFeature } from './loot/index.ts';
import { movementFeature } from './movement/index.ts';
import { questsFeature } from './quests/index.ts';
import { reloadFeature } from './reload/index.ts';
import { createCommandSystem } from './session/commands.ts';
import { sessionFeature } from './session/index.ts';
import { skillsFeature } from './skills/index.ts';
import { socialFeature } from './social/index.ts';
import { spawningFeature } from './spawning/index.ts';
import { statsFeature } from './stats/index.ts';
import { statusesFeature } from './statuses/index.ts';
import { tradeFeature } from './trade/index.ts';
import { travelFeature } from './travel/index.ts';
import { visibilityFeature } from './visibility/index.ts';

const LISTED = [
  reloadFeature,
  statusesFeature,
  movementFeature,
  skillsFeature, // Before combat: an attack follows a cast in the tick in which that lands.
  combatFeature,
  statsFeature,
  lootFeature, // After stats: the roll uses the killer's new level.
  aiFeature, // After loot: it clears what scripts added to that.
  spawningFeature,
  itemsFeature,
  tradeFeature,
  questsFeature,
  dialogsFeature,
  chatFeature,
  socialFeature,
  sessionFeature,
  instancesFeature,
  handoffFeature,
  visibilityFeature, // After all that changes the world: whatever appears is shown as the tick left it.
  travelFeature, // After visibility: a trip ends once the new surroundings have been shown.
] as const;

type HandledBy<Listed> = Listed extends Feature ? keyof (Listed['requests'] & Listed['commands']) : never;
type Unhandled = Exclude<(Request | PlayerCommand)['kind'], HandledBy<(typeof LISTED)[number]>>;

/** This does not compile while a request or a command has no handler. */
export const FEATURES: readonly Feature[] & Record<Unhandled, 'needs a handler'> = LISTED;

/** The whole tick, in order. Authors' behaviours run right after the commands, and their systems wherever they ask. */
export const SYSTEMS: readonly System[] = [createCommandSystem(FEATURES), ...systemsOf(FEATURES)];

/** An empty world that every feature listens to. */
export function createGameWorld(options: WorldOptions): World {
  const world = createWorld(options);
  subscribe(world, FEATURES);
  return world;
}
