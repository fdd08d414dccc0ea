// The package's public API. What is exported here must keep working in every later release.
export type { Act, Boost, SpawnOptions, StrikeOptions, SummonOptions, TelegraphOptions } from './api/act.ts';
export type {
  Attachment,
  Behaviour,
  BehaviourContext,
  BehaviourEvents,
  BehaviourOptions,
  Phase,
  Timer,
} from './api/behaviour.ts';
export { attach, defineBehaviour } from './api/behaviour.ts';
export type { Clock, Context, Random, TimerOptions } from './api/context.ts';
export type { Component, Creature, Entity, Fields, Place, Point, Values, Where, World } from './api/entities.ts';
export { defineComponent, GroundDrop, Monster, NOBODY, Npc, Player, Position, Stats, Vitals } from './api/entities.ts';
export type { Look } from './api/look.ts';
export type { MonsterDefinition, MonsterKey, MonsterOptions } from './api/monster.ts';
export { defineMonster } from './api/monster.ts';
export type { System, SystemContext, SystemOptions, SystemTimer } from './api/system.ts';
export { defineSystem } from './api/system.ts';
