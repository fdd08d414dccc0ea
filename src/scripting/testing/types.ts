import type { Attachment, Behaviour } from '../api/behaviour.ts';
import type { Command } from '../api/command.ts';
import type { Component, Place, Point, Resource } from '../api/entities.ts';
import type { Goods } from '../api/goods.ts';
import type { Look } from '../api/look.ts';
import type { Door, DoorKey, InstanceDefinition } from '../api/map.ts';
import type { MonsterDefinition, MonsterKey } from '../api/monster.ts';
import type { NpcDefinition } from '../api/npc.ts';
import type { NpcKey, Quest, QuestKey, Title } from '../api/quest.ts';
import type { Status } from '../api/status.ts';
import type { System } from '../api/system.ts';

type Definition =
  | Behaviour
  | System
  | Command
  | MonsterDefinition
  | NpcDefinition
  | Door
  | InstanceDefinition
  | Quest
  | Title
  | Attachment
  | Component
  | Resource
  | Status;

/** A copy of a script's fields. */
type State = Record<string, unknown>;

export interface ArenaOptions {
  /** Whatever a file in the behaviours folder could export. */
  readonly scripts?: readonly (Definition | readonly Definition[])[];
  /** Folders of tables, by default the project's or else the starter world. Their spawn points and NPCs are left out. */
  readonly content?: readonly string[];
  /** The default is 1. */
  readonly seed?: number;
  /** Where the clock starts. The default is 12. */
  readonly hour?: number;
  /** The wall time at the start. The default is noon UTC on Monday 7 January 2030. */
  readonly date?: Date | string;
  /** Places the `spawns` of `defineMonster`, which are otherwise left out. */
  readonly withSpawns?: boolean;
  /** Monsters that are added with a `spawn` name follow its row of `aidatatable`. */
  readonly tableAi?: boolean;
  /** A script's error, refused action or mistake then only goes in the timeline. Otherwise it is thrown. */
  readonly tolerateFaults?: boolean;
}

export interface ArenaMonsterOptions {
  /** The default is the origin. */
  readonly at?: Place;
  /** A spawn name, for behaviours to attach by. */
  readonly spawn?: string;
  /** Without it, the monster has one life. */
  readonly respawnSeconds?: number;
}

export interface ArenaPlayerOptions {
  readonly name?: string;
  /** The default is 200 from the origin, in reach of a monster that stands there. */
  readonly at?: Place;
  /** The default is 96, the Knight. It wears its starting kit, and its kills pay no experience. */
  readonly tid?: number;
  readonly level?: number;
  readonly gmLevel?: number;
  /** In place of what its level gives. */
  readonly maxHp?: number;
  readonly damage?: number;
}

/** It stays the same object across deaths, and keeps its last values once it has left the world. */
export interface ArenaCreature {
  readonly name: string;
  readonly position: Point;
  readonly hp: number;
  readonly maxHp: number;
  readonly isAlive: boolean;
  /** Undefined in the open world. Each copy has its own `id`. */
  readonly instance: { readonly name: string; readonly id: number } | undefined;
  /** Whom it is attacking. */
  readonly target: ArenaCreature | undefined;
  /** The stacks of each status that it bears, by name. */
  readonly statuses: Readonly<Record<string, number>>;
  distanceTo(other: ArenaCreature | Place): number;
  /** A copy of its fields, or undefined if it lacks the component. */
  get<Data extends object>(component: Component<Data>): Data | undefined;
}

export interface ArenaMonster extends ArenaCreature {
  readonly home: Point;
  readonly isFighting: boolean;
  /** Whom it remembers, most threat first. */
  readonly threats: readonly { readonly who: ArenaCreature; readonly threat: number }[];
  /** For these two, name the behaviour if the monster has several. */
  state(behaviour?: Behaviour | string): State;
  /** The index of the phase that it is in. Undefined outside a fight. */
  phase(behaviour?: Behaviour | string): number | undefined;
}

/** What a player is told to do is done in the next tick. */
export interface ArenaPlayer extends ArenaCreature {
  readonly level: number;
  readonly exp: number;
  readonly gold: number;
  /** The names of those that it has earned. */
  readonly titles: readonly string[];
  /** The one that is open. */
  readonly dialog: { readonly title: string; readonly text: string; readonly choices: readonly string[] } | undefined;
  /** How many are in its bag. */
  count(itemTid: number): number;
  quest(quest: QuestKey): ReturnType<Look['quest']>;

  /** Runs into reach and keeps striking, as a client's click does. */
  attack(monster: ArenaMonster): void;
  /** One hit of exactly that damage, from any distance. */
  hit(monster: ArenaMonster, damage: number): void;
  /** Casts a skill of the tables as a client does, with its cost, reach and cooldown. It need not have learned it. */
  cast(skillTid: number, target?: ArenaCreature, options?: { readonly level?: number }): void;
  /** Gives a creature a status, or the effect of the skill with that TID, as if a skill of this player had. */
  afflict(target: ArenaCreature, status: Status | number): void;
  moveTo(place: Place): void;
  teleport(place: Place): void;
  stop(): void;
  resurrect(): void;
  leave(): void;

  // These step the arena until scripts have answered, and return the system messages that the player got meanwhile.
  /** A chat line, or a command. */
  say(line: string): string[];
  /** It is first put beside the NPC, if it stands too far away. */
  talkTo(npc: NpcKey): string[];
  /** The choice whose label is, or else contains, that text. Or a number, from 1. */
  choose(choice: string | number): string[];
  use(itemTid: number): string[];
  /** Whatever lies within its reach. */
  pickUp(): string[];
  /** Puts goods in its bag. */
  receive(goods: Goods): string[];
  /** Logs it out, and in again with what the store would hold. */
  relog(): string[];
}

export interface TimelineEntry {
  /** Game time. */
  readonly ms: number;
  readonly kind:
    | 'spawned'
    | 'despawned'
    | 'engaged'
    | 'evaded'
    | 'enteredPhase'
    | 'moved'
    | 'hit'
    | 'missed'
    | 'telegraphed'
    | 'cast'
    | 'interrupted'
    | 'statusAdded'
    | 'statusRemoved'
    | 'healed'
    | 'statsChanged'
    | 'died'
    | 'dropped'
    | 'said'
    | 'shouted'
    | 'told'
    | 'announced'
    | 'logged'
    | 'fault';
  /** Who did it, or whom it happened to. */
  readonly who?: ArenaCreature;
  /** Of a hit or a cast. */
  readonly target?: ArenaCreature;
  /** Damage, HP healed, a phase's index, a telegraph's radius or length, a status's stacks or a ground item's count. */
  readonly amount?: number;
  /** What was said or logged, the name of an item, a behaviour, a skill or a status, the new stats, or what went wrong. */
  readonly text?: string;
  /** Where a move ends, or a telegraph lands. */
  readonly at?: Point;
}

/** An empty world with the game's own systems, whose time passes only when it is stepped. */
export interface Arena {
  readonly now: number;
  readonly timeline: readonly TimelineEntry[];
  /** Those that are alive, oldest first. */
  readonly monsters: readonly ArenaMonster[];
  /** Each `add…` takes one tick. */
  addMonster(what: MonsterKey, options?: ArenaMonsterOptions): ArenaMonster;
  /** Monsters of one spawn point, up to `radius` (200) from it on each axis. */
  addGroup(
    what: MonsterKey,
    count: number,
    options?: ArenaMonsterOptions & { readonly radius?: number },
  ): ArenaMonster[];
  addPlayer(options?: ArenaPlayerOptions): ArenaPlayer;
  /** A stand-in for one of the tables, by default at the origin. Those from `defineNpc` are there already. */
  addNpc(name: string, options?: { readonly at?: Place }): void;
  /** The first leads it. */
  addParty(...players: ArenaPlayer[]): void;
  /** Types a command in the console, as a GM of the highest level. */
  command(line: string): { readonly ok: boolean; readonly lines: readonly string[] };
  /** A copy of a system's state, or of a resource. */
  state(system: System | string): State;
  state<Data extends object>(resource: Resource<Data>): Data;
  /** A named place of a Tiled map. */
  place(name: string): Point;
  /** In the instance of `beside`, or else in the open world. */
  isOpen(door: DoorKey, beside?: ArenaCreature): boolean;
  /** One tick by default. */
  step(ms?: number): void;
  /** Steps until the condition holds, and gives the time. It throws after `limitMs` (10 minutes) of game time. */
  until(condition: () => unknown, limitMs?: number): number;
  /** The timeline's entries of one kind. */
  events(kind: TimelineEntry['kind'], who?: ArenaCreature): TimelineEntry[];
  /** Swaps in other scripts, as saving a file does. */
  reload(scripts: NonNullable<ArenaOptions['scripts']>): void;
  /** Moves the wall clock on within one tick, for daily quests, saved timers and `clock.unixMs`. */
  skip(ms: number): void;
  /** Begins a new world with only what was saved. Players come back, and the monsters that you added do not. */
  restart(options?: { readonly downMs?: number }): void;
}
