// `aushard/testing`. What is exported here must keep working in every later release.
export { createArena } from './create.ts';
export type {
  Arena,
  ArenaCreature,
  ArenaMonster,
  ArenaMonsterOptions,
  ArenaOptions,
  ArenaPlayer,
  ArenaPlayerOptions,
  TimelineEntry,
} from './types.ts';
