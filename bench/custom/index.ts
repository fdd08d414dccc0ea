// `aushard/bench`: what a scenario file imports.
export type { Random } from '../../src/base/random.ts';
export { groundDistance, type SeenCharacter, type SeenItem } from '../../src/client/seen.ts';
export { WorldClient } from '../../src/client/world-client.ts';
export type { WorldModel } from '../../src/client/world-model.ts';
export { type FieldsOf, LAYOUTS as packets, type Packet } from '../../src/protocols/aupacket/codec/packets.ts';
export type { Point } from '../../src/tables/content.ts';
export { type BotContext, defineScenario, type ScenarioDefinition, type StartContext } from './definition.ts';
