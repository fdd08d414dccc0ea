// The package's public API. What is exported here must keep working in every later release.
export type {
  Act,
  Area,
  Boost,
  Harm,
  SpawnOptions,
  StatusOptions,
  StrikeOptions,
  SummonOptions,
  TelegraphOptions,
} from './api/act.ts';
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
export type { Cause, Clock, Context, Kill, Random, TimerOptions } from './api/context.ts';
export type { Component, Creature, Entity, Fields, Place, Point, Values, Where, World } from './api/entities.ts';
export { defineComponent, GroundDrop, Monster, NOBODY, Npc, Player, Position, Stats, Vitals } from './api/entities.ts';
export type { Look } from './api/look.ts';
export type { MonsterDefinition, MonsterKey, MonsterOptions } from './api/monster.ts';
export { defineMonster } from './api/monster.ts';
export type { Status, StatusDefinition } from './api/status.ts';
export { defineStatus } from './api/status.ts';
export type { System, SystemContext, SystemOptions, SystemTimer } from './api/system.ts';
export { defineSystem } from './api/system.ts';
