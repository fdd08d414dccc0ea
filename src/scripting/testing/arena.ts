import { createGameWorld, SYSTEMS } from '../../../systems/index.ts';
import { setParty } from '../../../systems/social/parties.ts';
import { addGroup, findTemplate, hasRoomForSummons } from '../../../systems/spawning/monsters.ts';
import { addDefinedNpc } from '../../../systems/spawning/npcs.ts';
import { MAX_GM_LEVEL } from '../../contracts/gm-commands.ts';
import type { CommandReply } from '../../contracts/orders.ts';
import { describeScriptProblem } from '../../contracts/scripts.ts';
import { DEFAULT_SHARING } from '../../contracts/social.ts';
import { Meter } from '../../ecs/meter.ts';
import { schedule } from '../../engine/schedule.ts';
import { publicSheetOf } from '../../engine/snapshots.ts';
import type { World, WorldOptions } from '../../engine/world.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Content } from '../../tables/content.ts';
import type { Place, Point, Resource } from '../api/entities.ts';
import type { DoorKey } from '../api/map.ts';
import type { MonsterKey } from '../api/monster.ts';
import { check } from '../api/schema.ts';
import type { System } from '../api/system.ts';
import { keyOf } from '../runtime/checks.ts';
import { handleFor } from '../runtime/handles.ts';
import { WORLD } from '../runtime/saved-changes.ts';
import type { ScriptEvent } from '../runtime/script-events.ts';
import { definitionsAmong, type Source } from '../runtime/source.ts';
import { Scripts } from '../scripts.ts';
import { tableAi } from '../table-ai/index.ts';
import { type Creature, MonsterInArena, type Stage } from './creatures.ts';
import { arenaSchema, groupSchema, monsterSchema, playerSchema } from './options.ts';
import type { PlayerInArena } from './player.ts';
import { ArenaRealm, MAX_PLAYERS } from './realm.ts';
import { Recorder } from './recorder.ts';
import type {
  Arena,
  ArenaCreature,
  ArenaMonster,
  ArenaMonsterOptions,
  ArenaOptions,
  ArenaPlayer,
  ArenaPlayerOptions,
  TimelineEntry,
} from './types.ts';

const DEFAULT_DATE = '2030-01-07T12:00Z';
const LIMITS = {
  'limits.players': MAX_PLAYERS,
  'limits.ground_items': 1_000,
  'limits.summons': 2_000,
  'limits.instances': 50,
  'rates.exp': 0,
};
/** Longer than a shard's, because a test may do its checking inside a script. */
const TIMEOUT_MS = 5_000;
const OUTCOMES: Partial<Record<ScriptEvent['kind'], string>> = {
  switchedOff: ' is switched off',
  fellBack: ' falls back to its last good version',
};
const SCRIPTS_PATH = 'the arena';
/** A stack frame outside this package's behaviour code. */
const AUTHORS_FRAME =
  /^ +at (?:.* \()?(?!node:)(?!.*[\\/]src[\\/]scripting[\\/])(?:file:\/\/)?([^()\n]+):(\d+):(\d+)\)?$/m;

export class ArenaWorld implements Arena, Stage {
  world!: World;
  scripts!: Scripts;
  private runTick!: (world: World) => void;
  private readonly options: ArenaOptions;
  private readonly recorder = new Recorder(this);
  private readonly realm = new ArenaRealm();
  /** These two are for a restart. The sources are by path. */
  private readonly sources = new Map<string, Source>();
  private readonly standIns: (() => void)[] = [];
  private readonly chores: (() => void)[] = [];
  private readonly faults: unknown[] = [];

  constructor(content: Content, options: ArenaOptions, timeoutMs = TIMEOUT_MS) {
    check('createArena', arenaSchema, options);
    const settings = resolveSettings({
      ...LIMITS,
      'behaviours.timeout_ms': timeoutMs,
      'world.seed': options.seed ?? 1,
      'world.start_hour': options.hour ?? 12,
    });
    this.options = options;
    const unixMsAtZero = new Date(options.date ?? DEFAULT_DATE).getTime();
    this.begin({ content: { ...content, spawnPoints: [], npcs: [] }, settings, epoch: 1, unixMsAtZero });
    if (options.tableAi) this.define(tableAi(content));
    this.reload(options.scripts ?? []);
  }

  get now(): number {
    return this.world.now;
  }

  get timeline(): readonly TimelineEntry[] {
    return this.recorder.timeline;
  }

  get monsters(): ArenaMonster[] {
    return [...this.recorder.creatures.values()]
      .filter((creature) => creature instanceof MonsterInArena)
      .filter(({ isAlive }) => isAlive);
  }

  creatureOf(entity: number): Creature {
    return this.recorder.creatureOf(entity);
  }

  inNextTick(work: () => void): void {
    this.chores.push(work);
  }

  reload(scripts: NonNullable<ArenaOptions['scripts']>): void {
    const stranger = scripts.flat().findIndex((script) => typeof script?.definition !== 'string');
    if (stranger >= 0)
      throw new TypeError(`scripts[${stranger}] is not from attach, or from defineBehaviour or its like`);
    const locate: Source['locate'] = (stack) => {
      const [, file, line, column] = AUTHORS_FRAME.exec(stack) ?? [];
      return file ? { file, line: Number(line), column: Number(column) } : undefined;
    };
    this.define({ path: SCRIPTS_PATH, layer: 0, locate, definitions: definitionsAmong(scripts) });
  }

  define(source: Source): void {
    const definitions = source.definitions.map((one) =>
      one.definition === 'monster' && !this.options.withSpawns ? { ...one, spawns: [] } : one,
    );
    this.sources.set(source.path, source);
    this.scripts.define({ ...source, definitions });
  }

  addMonster(what: MonsterKey, options: ArenaMonsterOptions = {}): ArenaMonster {
    check('addMonster', monsterSchema, options);
    return this.addGroup(what, 1, { ...options, radius: 0 })[0];
  }

  addGroup(what: MonsterKey, count: number, options: ArenaMonsterOptions & { radius?: number } = {}): ArenaMonster[] {
    check('addGroup', groupSchema, options);
    const { at = { x: 0, z: 0 }, radius = 200, spawn: spawnName, respawnSeconds } = options;
    const respawnMs = respawnSeconds === undefined ? undefined : 1_000 * respawnSeconds;
    let group: ArenaMonster[] = [];
    this.inNextTick(() => {
      const template = findTemplate(this.world, keyOf(what));
      if (!template) throw new Error(`there is no monster ${keyOf(what)} in the tables or among the arena's scripts`);
      if (!hasRoomForSummons(this.world, count))
        throw new RangeError(`an arena holds ${LIMITS['limits.summons']} monsters`);
      const entities = addGroup(this.world, { template, centre: { y: 0, ...at }, radius, count, spawnName, respawnMs });
      group = entities.map((entity) => this.creatureOf(entity) as MonsterInArena);
    });
    this.step();
    return group;
  }

  addPlayer(options: ArenaPlayerOptions = {}): ArenaPlayer {
    check('addPlayer', playerSchema, options);
    const id = this.realm.create(this.world, options);
    return this.admit([id])[0];
  }

  addNpc(name: string, { at = { x: 0, z: 0 } }: { readonly at?: Place } = {}): void {
    const placement = { name, tid: 1, position: { y: 0, ...at }, pitch: 0, yaw: 0, functions: [] };
    const add = (): void => void addDefinedNpc(this.world, placement);
    this.standIns.push(add);
    this.inNextTick(add);
    this.step();
  }

  addParty(...players: ArenaPlayer[]): void {
    const entities = (players as PlayerInArena[]).map(({ entity }) => entity);
    const members = entities.map((entity) => publicSheetOf(this.world, entity));
    const party = { id: members[0].id, members, sharing: DEFAULT_SHARING };
    this.inNextTick(() => {
      for (const entity of entities) setParty(this.world, entity, party);
    });
    this.step();
  }

  command(line: string): CommandReply {
    let reply: CommandReply = { ok: false, lines: [] };
    this.realm.command(this.world, { line, gmLevel: MAX_GM_LEVEL }, (answer) => (reply = answer));
    this.step();
    return reply;
  }

  state<Data extends object>(of: Resource<Data> | System | string): Data {
    const records =
      typeof of !== 'string' && of.definition === 'resource'
        ? this.scripts.shared.components.recordsOf(of)
        : this.scripts.active.systems.get(keyOf(of) as string)?.memory.records;
    if (!records) throw new Error(`no system named ${keyOf(of)} has run in the arena`);
    return structuredClone(records.valuesOf(WORLD)) as Data;
  }

  place(name: string): Point {
    return this.scripts.shared.look.place(name);
  }

  isOpen(door: DoorKey, beside?: ArenaCreature): boolean {
    return this.scripts.shared.look.isOpen(door, beside && handleFor(this.world, (beside as Creature).entity));
  }

  relog(id: number): void {
    this.world.commands.push({ kind: 'leave', playerId: id });
    this.step();
    this.admit([id]);
  }

  skip(ms: number): void {
    this.realm.order(this.world, { kind: 'setTime', unixMsAtZero: this.world.unixMsAtZero + ms });
    this.step();
  }

  restart({ downMs = 0 } = {}): void {
    const { content, settings, epoch, tick, unixMsAtZero, savedStates, names, components } = this.world;
    for (const player of names.everyone()) this.realm.save(this.world, player);
    const ids = names.everyone().map((player) => components.Identity.id[player]);
    const kept = { content, settings, firstTick: tick, savedStates: [...savedStates] };
    this.begin({ ...kept, epoch: epoch + 1, unixMsAtZero: unixMsAtZero + downMs });
    this.recorder.afterRestart();
    for (const source of this.sources.values()) this.define(source);
    this.chores.splice(0, this.chores.length, ...this.standIns);
    this.admit(ids);
  }

  step(ms = this.world.tickMs): void {
    const end = this.now + ms;
    while (this.now < end) this.tick();
  }

  until(condition: () => unknown, limitMs = 600_000): number {
    const end = this.now + limitMs;
    while (!condition()) {
      if (this.now >= end) throw new Error(`still false after ${limitMs} ms of game time: ${condition.toString()}`);
      this.tick();
    }
    return this.now;
  }

  events(kind: TimelineEntry['kind'], who?: TimelineEntry['who']): TimelineEntry[] {
    return this.timeline.filter((entry) => entry.kind === kind && (!who || entry.who === who));
  }

  private begin(options: WorldOptions): void {
    const meter = new Meter();
    const builtIns = [{ name: 'arena', run: () => this.doChores() }, ...SYSTEMS];
    this.world = createGameWorld(options);
    this.scripts = new Scripts({ world: this.world, meter, builtIns, tell: (event) => this.hear(event) });
    this.runTick = schedule(this.scripts.systems, meter);
  }

  private admit(ids: readonly number[]): PlayerInArena[] {
    for (const id of ids) this.realm.admit(this.world, id);
    this.step();
    return ids.map((id) => {
      this.realm.fixStats(this.world, id);
      const player = this.creatureOf(this.world.entityById.get(id) as number);
      player.refresh();
      return player as PlayerInArena;
    });
  }

  private doChores(): number {
    const due = this.chores.splice(0);
    for (const chore of due) chore();
    return due.length;
  }

  private tick(): void {
    this.runTick(this.world);
    this.realm.afterTick(this.world);
    this.recorder.afterTick();
    const faults = this.faults.splice(0);
    if (faults.length > 0 && !this.options.tolerateFaults) throw faults[0];
  }

  private hear(event: ScriptEvent): void {
    if (event.kind === 'enteredPhase') {
      this.recorder.add({
        kind: 'enteredPhase',
        who: this.creatureOf(event.monster),
        amount: event.index,
        text: event.script,
      });
    } else if (event.kind === 'logged') {
      const data = event.data === undefined ? [] : [JSON.stringify(event.data)];
      this.recorder.add({ kind: 'logged', text: [event.message, ...data].filter(Boolean).join(' ') });
    } else if ('problem' in event && 'script' in event) {
      const text = `${event.script}${OUTCOMES[event.kind] ?? ''}: ${describeScriptProblem(event.problem)}`;
      this.recorder.add({ kind: 'fault', text });
      this.faults.push(event.kind === 'threw' ? event.error : new Error(text));
    }
  }
}
