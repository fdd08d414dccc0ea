import { createGameWorld, SYSTEMS } from '../../../systems/index.ts';
import { characterRules } from '../../../systems/session/character-rules.ts';
import { addGroup, findTemplate, hasRoomForSummons } from '../../../systems/spawning/monsters.ts';
import { refill } from '../../../systems/stats/stats.ts';
import { addStatus } from '../../../systems/statuses/statuses.ts';
import { describeScriptProblem } from '../../contracts/scripts.ts';
import { Meter } from '../../ecs/meter.ts';
import { NOBODY } from '../../engine/entities.ts';
import { schedule } from '../../engine/schedule.ts';
import type { World } from '../../engine/world.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Content } from '../../tables/content.ts';
import type { MonsterKey } from '../api/monster.ts';
import { check } from '../api/schema.ts';
import { keyOf } from '../runtime/checks.ts';
import type { ScriptEvent } from '../runtime/script-events.ts';
import { definitionsAmong, type Source } from '../runtime/source.ts';
import { Scripts } from '../scripts.ts';
import { tableAi } from '../table-ai/index.ts';
import { type Creature, MonsterInArena, type Stage } from './creatures.ts';
import { arenaSchema, groupSchema, monsterSchema, playerSchema } from './options.ts';
import { Recorder } from './recorder.ts';
import type {
  Arena,
  ArenaMonster,
  ArenaMonsterOptions,
  ArenaOptions,
  ArenaPlayer,
  ArenaPlayerOptions,
  TimelineEntry,
} from './types.ts';

const KNIGHT_TID = 96;
const MAX_PLAYERS = 200;
const LIMITS = {
  'limits.players': MAX_PLAYERS,
  'limits.ground_items': 1_000,
  'limits.summons': 2_000,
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
  readonly world: World;
  private readonly options: ArenaOptions;
  private readonly scripts: Scripts;
  private readonly recorder = new Recorder(this);
  private readonly runTick: (world: World) => void;
  private readonly chores: (() => void)[] = [];
  private readonly faults: unknown[] = [];
  private playersMade = 0;

  constructor(content: Content, options: ArenaOptions, timeoutMs = TIMEOUT_MS) {
    check('createArena', arenaSchema, options);
    const settings = resolveSettings({
      ...LIMITS,
      'behaviours.timeout_ms': timeoutMs,
      'world.seed': options.seed ?? 1,
      'world.start_hour': options.hour ?? 12,
    });
    const meter = new Meter();
    this.options = options;
    this.world = createGameWorld({ content: { ...content, spawnPoints: [], npcs: [] }, settings, epoch: 1 });
    const tell = (news: ScriptEvent): void => this.hear(news);
    const chores = { name: 'arena', run: () => this.doChores() };
    this.scripts = new Scripts({
      world: this.world,
      meter,
      builtIns: [chores, ...SYSTEMS],
      tell,
    });
    this.runTick = schedule(this.scripts.systems, meter);
    if (options.tableAi) this.scripts.define(tableAi(content));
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
      throw new TypeError(`scripts[${stranger}] is not from defineBehaviour, defineSystem, defineMonster or attach`);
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
    const { name, at = { x: 200, z: 0 }, tid = KNIGHT_TID, level = 1, maxHp, damage } = options;
    const { world } = this;
    const id = ++this.playersMade;
    const made = characterRules(world.content, world.settings).create({ tid, face: 0, hair: 0 }, () => '');
    if (!made) throw new Error(`nobody can play the template ${tid}`);
    if (id > MAX_PLAYERS) throw new RangeError(`an arena holds ${MAX_PLAYERS} players`);
    const profile = { ...made.looks, id, name: name ?? `Player${id}`, account: 'arena', slot: 0 };
    const state = { ...made.state, level, hp: 2 ** 30, position: { y: 0, ...at } };
    const route = { seat: id, dialect: 0, takesAddOns: false };
    world.commands.push({ kind: 'admit', admission: { profile, state, epoch: id, gmLevel: 0, mutedMs: 0, route } });
    world.commands.push({ kind: 'request', playerId: id, request: { kind: 'enter' } });
    this.step();

    const player = world.entityById.get(id) ?? NOBODY;
    const fixed = {
      ...(maxHp !== undefined && { maxHp }),
      ...(damage !== undefined && { minDamage: damage, maxDamage: damage }),
    };
    // A status, so that the values outlast other statuses.
    addStatus(world, player, { effect: { key: 'arena', fixed, outlastsDeath: true } });
    refill(world, player);
    const creature = this.creatureOf(player);
    creature.refresh();
    return creature as Creature & ArenaPlayer;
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

  private doChores(): number {
    const due = this.chores.splice(0);
    for (const chore of due) chore();
    return due.length;
  }

  private tick(): void {
    this.runTick(this.world);
    this.recorder.afterTick();
    const faults = this.faults.splice(0);
    if (faults.length > 0 && !this.options.tolerateFaults) throw faults[0];
  }

  private hear(news: ScriptEvent): void {
    if (news.kind === 'enteredPhase') {
      this.recorder.add({
        kind: 'enteredPhase',
        who: this.creatureOf(news.monster),
        amount: news.index,
        text: news.script,
      });
    } else if ('problem' in news && 'script' in news) {
      const text = `${news.script}${OUTCOMES[news.kind] ?? ''}: ${describeScriptProblem(news.problem)}`;
      this.recorder.add({ kind: 'fault', text });
      this.faults.push(news.kind === 'threw' ? news.error : new Error(text));
    }
  }
}
