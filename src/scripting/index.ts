// The package's public API. What is exported here must keep working in every later release.
export type {
  Act,
  Area,
  Boost,
  Choice,
  DialogOptions,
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
export type { Argument, Command, CommandContext, CommandOptions } from './api/command.ts';
export { arg, defineCommand } from './api/command.ts';
export type { Condition } from './api/condition.ts';
export { onlyIf } from './api/condition.ts';
export type { Cause, Clock, Context, Kill, Log, PlayerContext, Random, TimerOptions } from './api/context.ts';
export type {
  Component,
  Creature,
  Entity,
  Fields,
  Filter,
  Neighbours,
  Place,
  Point,
  Resource,
  Row,
  Rows,
  Values,
  Where,
  World,
} from './api/entities.ts';
export {
  defineComponent,
  defineResource,
  GroundDrop,
  Instance,
  Monster,
  NOBODY,
  Npc,
  not,
  Player,
  Position,
  Stats,
  Vitals,
} from './api/entities.ts';
export type { Goods, Stack } from './api/goods.ts';
export type { Look } from './api/look.ts';
export type { Door, DoorKey, DoorOptions, InstanceDefinition, InstanceOptions, Rectangle } from './api/map.ts';
export { defineDoor, defineInstance } from './api/map.ts';
export type { MonsterDefinition, MonsterKey, MonsterOptions } from './api/monster.ts';
export { defineMonster } from './api/monster.ts';
export type { NpcContext, NpcDefinition, NpcOptions, Ware } from './api/npc.ts';
export { defineNpc } from './api/npc.ts';
export type { Goal, NpcKey, Quest, QuestKey, QuestOptions, Title, TitleKey, TitleOptions } from './api/quest.ts';
export { defineQuest, defineTitle } from './api/quest.ts';
export type { Status, StatusDefinition } from './api/status.ts';
export { defineStatus } from './api/status.ts';
export type { System, SystemContext, SystemEvents, SystemOptions, SystemTimer } from './api/system.ts';
export { defineSystem } from './api/system.ts';
