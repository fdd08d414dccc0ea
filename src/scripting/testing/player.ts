import { skillIdOf } from '../../../components/skills.ts';
import { damage as dealDamage } from '../../../systems/combat/damage.ts';
import { findShortfall, giveGoods } from '../../../systems/items/exchange.ts';
import { TALKING_RANGE } from '../../../systems/items/npcs.ts';
import { grantSkill } from '../../../systems/skills/training.ts';
import type { Request } from '../../engine/commands.ts';
import { distanceBetween, isAlive, isDrop, isNpc, NOBODY, positionOf } from '../../engine/entities.ts';
import { isNpcMatch } from '../../engine/quest-book.ts';
import { NO_GOODS } from '../../tables/quest.ts';
import type { Place } from '../api/entities.ts';
import type { Goods } from '../api/goods.ts';
import type { NpcKey, QuestKey } from '../api/quest.ts';
import type { Status } from '../api/status.ts';
import { BadArgument, keyOf } from '../runtime/checks.ts';
import { checkGoods } from '../runtime/goods.ts';
import { handleFor } from '../runtime/handles.ts';
import { planStatus } from '../runtime/statuses.ts';
import { Creature, type MonsterInArena } from './creatures.ts';
import type { ArenaCreature, ArenaMonster, ArenaPlayer } from './types.ts';

/** A typed command takes one tick to reach the realm, one to run, and one for its reply. */
const TICKS_TO_ANSWER = 3;

function orThrow<Result>(caller: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof BadArgument ? new TypeError(`${caller}: ${error.message}`) : error;
  }
}

export class PlayerInArena extends Creature implements ArenaPlayer {
  level = 0;
  exp = 0;
  gold = 0;

  get titles(): string[] {
    const { components, questBook } = this.stage.world;
    return Object.keys(components.Journal.titles[this.entity] ?? {}).flatMap(
      (tid) => questBook.titles.get(Number(tid))?.name ?? [],
    );
  }

  get dialog(): ArenaPlayer['dialog'] {
    const open = this.stage.world.components.Conversation.dialog[this.entity];
    return open && { title: open.title, text: open.lines.join('\n'), choices: open.choices.map(({ label }) => label) };
  }

  override refresh(): void {
    super.refresh();
    const { Player, Stats } = this.stage.world.components;
    const { entity } = this;
    if (entity !== NOBODY)
      [this.level, this.exp, this.gold] = [Stats.level[entity], Player.exp[entity], Player.gold[entity]];
  }

  count(tid: number): number {
    return this.stage.scripts.shared.look.count(handleFor(this.stage.world, this.entity), tid);
  }

  quest(key: QuestKey): ReturnType<ArenaPlayer['quest']> {
    return this.stage.scripts.shared.look.quest(handleFor(this.stage.world, this.entity), key);
  }

  attack(monster: ArenaMonster): void {
    this.ask({ kind: 'attack', targetId: (monster as MonsterInArena).id });
  }

  hit(monster: ArenaMonster, damage: number): void {
    const { world } = this.stage;
    if (!Number.isInteger(damage) || damage < 1)
      throw new RangeError(`a hit is for a whole number of HP from 1, not ${damage}`);
    this.stage.inNextTick(() => {
      const { entity } = monster as MonsterInArena;
      if (isAlive(world, entity) && isAlive(world, this.entity))
        dealDamage(world, { target: entity, amount: damage, source: this.entity, cause: 'hit' });
    });
  }

  cast(tid: number, target?: ArenaCreature, { level = 1 } = {}): void {
    const { world } = this.stage;
    if (!world.content.skills.get(tid)?.levels[level - 1])
      throw new RangeError(`the tables have no skill ${tid} with a level ${level}`);
    this.stage.inNextTick(() => {
      grantSkill(world, this.entity, { tid, level });
      const index = world.components.Skills.known[this.entity].findIndex((known) => known.tid === tid);
      this.ask({
        kind: 'cast',
        skillId: skillIdOf(this.id, index),
        targetId: (target as Creature | undefined)?.id ?? 0,
      });
    });
  }

  afflict(target: ArenaCreature, status: Status | number): void {
    const give = orThrow('afflict', () => planStatus(this.stage.world, 'the arena', status));
    this.stage.inNextTick(() => orThrow('afflict', () => give((target as Creature).entity, this.entity)));
  }

  moveTo(place: Place): void {
    this.ask({ kind: 'move', destination: { y: this.position.y, ...place }, running: true });
  }

  teleport(place: Place): void {
    this.stage.world.commands.push({ kind: 'teleport', playerId: this.id, to: { y: this.position.y, ...place } });
  }

  stop(): void {
    this.ask({ kind: 'move', running: true });
  }

  resurrect(): void {
    this.ask({ kind: 'resurrect' });
  }

  leave(): void {
    this.stage.world.commands.push({ kind: 'leave', playerId: this.id });
  }

  say(text: string): string[] {
    return this.answerTo(() => this.ask({ kind: 'chat', text }));
  }

  talkTo(key: NpcKey): string[] {
    // So that a script's NPC is there.
    this.stage.step();
    const { world } = this.stage;
    const { Identity, Npc } = world.components;
    const [npc] = [...world.entityById.values()]
      .filter((entity) => isNpc(world, entity) && isNpcMatch(keyOf(key), Npc.placement[entity]))
      .sort((a, b) => distanceBetween(world, this.entity, a) - distanceBetween(world, this.entity, b));
    if (npc === undefined) throw new Error(`there is no NPC ${keyOf(key)}; pass its script, or call arena.addNpc`);
    if (distanceBetween(world, this.entity, npc) > TALKING_RANGE) this.teleport(positionOf(world, npc));
    return this.answerTo(() => this.ask({ kind: 'talk', npcId: Identity.id[npc] }));
  }

  choose(wanted: string | number): string[] {
    const labels = this.dialog?.choices ?? [];
    const label =
      typeof wanted === 'number'
        ? labels[wanted - 1]
        : (labels.find((one) => one === wanted) ?? labels.find((one) => one.includes(wanted)));
    if (label === undefined)
      throw new Error(
        `${this.name} cannot choose ${wanted}: ${this.dialog ? `there is ${labels.join(' | ')}` : 'no dialog is open'}`,
      );
    return this.say(`/${typeof wanted === 'number' ? wanted : labels.indexOf(label) + 1}`);
  }

  use(tid: number): string[] {
    const item = this.stage.world.components.Inventory.items[this.entity].find((one) => one.tid === tid && !one.worn);
    if (!item) throw new Error(`${this.name} has no item ${tid} in its bag`);
    return this.answerTo(() => this.ask({ kind: 'useItem', itemId: item.liveId }));
  }

  pickUp(): string[] {
    const { world } = this.stage;
    return this.answerTo(() => {
      for (const [groundItemId, entity] of world.entityById)
        if (isDrop(world, entity)) this.ask({ kind: 'pickUp', groundItemId });
    });
  }

  receive(given: Goods): string[] {
    const { world } = this.stage;
    const goods = orThrow('receive', () => checkGoods(world, given));
    const shortfall = findShortfall(world, this.entity, NO_GOODS, goods);
    if (shortfall) throw new Error(`receive: ${shortfall}`);
    return this.answerTo(() => this.stage.inNextTick(() => giveGoods(world, this.entity, goods, { cause: 'gm' })));
  }

  relog(): string[] {
    return this.answerTo(() => this.stage.relog(this.id));
  }

  private answerTo(action: () => void): string[] {
    const { timeline, world } = this.stage;
    const first = timeline.length;
    action();
    this.stage.step(TICKS_TO_ANSWER * world.tickMs);
    return timeline.slice(first).flatMap(({ kind, who, text = '' }) => (kind === 'told' && who === this ? text : []));
  }

  private ask(request: Request): void {
    this.stage.world.commands.push({ kind: 'request', playerId: this.id, request });
  }
}
