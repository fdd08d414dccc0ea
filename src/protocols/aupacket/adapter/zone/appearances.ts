import { ANYONE } from '../../../../../components/ground-drop.ts';
import type { MonsterTemplate } from '../../../../../components/monster.ts';
import { cutToFit } from '../../../../base/text.ts';
import type { CharacterSheet } from '../../../../contracts/characters.ts';
import { objectColumn } from '../../../../ecs/object-column.ts';
import { isDrop, isMonster, isMoving, isPlayer, positionOf } from '../../../../engine/entities.ts';
import { publicSheetOf, sheetOf } from '../../../../engine/snapshots.ts';
import type { World } from '../../../../engine/world.ts';
import { NpcFunction, type NpcPlacement } from '../../../../tables/content.ts';
import { encodeIn, layoutIn } from '../../codec/dialect-32.ts';
import { setVec3 } from '../../codec/fields.ts';
import { FORMAT_32 } from '../../codec/formats.ts';
import { CharacterOp, character, MoveFlag } from '../../codec/layouts/character.ts';
import { ItemOp, ItemStatus, item } from '../../codec/layouts/item.ts';
import { EventKind } from '../../codec/layouts/npc.ts';
import { ViewOp, view } from '../../codec/layouts/view.ts';
import { type Stencil, stencil } from '../../codec/stencil.ts';
import { actionStatusOf, monsterFactors, playerFactors, standingAt, wholeCharacter } from '../sheets.ts';
import { specialStatusOf } from './factors.ts';
import { sendLink } from './guilds.ts';
import { itemFields } from './items.ts';
import { ORIGIN, type Outbox } from './outbox.ts';
import { sendEffects } from './skills.ts';
import type { Titles } from './titles.ts';

type CreatureHole = 'position' | 'actionStatus' | 'hp' | 'effectiveHp';

interface PlayerLook {
  readonly statsVersion: number;
  readonly body: Stencil<CreatureHole | 'destination' | 'mp' | 'effectiveMp'>;
  readonly worn: readonly Uint8Array[];
}

/** Those of a monster's packet that a status can change. */
const SHOWN_STATS = ['maxHp', 'maxMp', 'walkSpeed', 'runSpeed', 'attackSpeed'] as const;

const MAX_NAME_LENGTH = 48;
/** Tables set no limit, and this many keep an NPC's packet under 32 KiB. */
const MAX_FUNCTIONS_32 = 900;

const GROUND_ITEM_FIELDS = {
  op: ItemOp.add,
  status: ItemStatus.ground,
  iid: 0,
  tid: 0,
  count: 0,
  ground: { position: ORIGIN },
};
const GROUND_ITEM_HOLES = { iid: 'iid', tid: 'tid', count: 'count', position: 'ground.position' } as const;

/** Encodes the packets that bring an entity into view. They are the largest, so parts that seldom change are cached. */
export class Appearances {
  private readonly world: World;
  private readonly out: Outbox;
  private readonly titles: Titles;
  private readonly maxNameBytes: number;
  /** By entity. Every admission raises `statsVersion`, so a reused entity never gets the previous player's packets. */
  private readonly players: (PlayerLook | undefined)[];
  private readonly monsters = new WeakMap<MonsterTemplate, Stencil<CreatureHole | 'cid' | 'heading'>>();
  private readonly npcs = new WeakMap<NpcPlacement, Uint8Array>();
  private readonly freeGroundItem: Stencil<keyof typeof GROUND_ITEM_HOLES>;
  private readonly ownedGroundItem: Stencil<keyof typeof GROUND_ITEM_HOLES | 'ownerCid'>;

  constructor(world: World, out: Outbox, titles: Titles) {
    this.world = world;
    this.out = out;
    this.titles = titles;
    this.maxNameBytes = out.roomFor(MAX_NAME_LENGTH);
    this.players = objectColumn(world.capacity);
    const groundItem = layoutIn(out.format, item);
    this.freeGroundItem = stencil(groundItem, GROUND_ITEM_FIELDS, GROUND_ITEM_HOLES);
    this.ownedGroundItem = stencil(
      groundItem,
      { ...GROUND_ITEM_FIELDS, ownerCid: 0 },
      { ...GROUND_ITEM_HOLES, ownerCid: 'ownerCid' },
    );
  }

  show(entity: number): void {
    const { world } = this;
    if (isMonster(world, entity)) this.showMonster(entity);
    else if (isPlayer(world, entity)) this.showPlayer(entity);
    else if (isDrop(world, entity)) this.showGroundItem(entity);
    else this.showNpc(entity);
    if (world.components.Statuses.list[entity]) sendEffects(this.out, world, entity);
    if (isMoving(world, entity)) this.showMove(entity);
  }

  /** Updates a party member who returns to view. The client kept the character while it was out of view. */
  showAgain(player: number): void {
    const { id: cid, position } = this.sendStill(player, true);
    this.out.move(cid, position, position, MoveFlag.snap);
    this.showWornAndGuild(player);
    sendEffects(this.out, this.world, player);
    if (isMoving(this.world, player)) this.showMove(player);
  }

  /** The client keeps a party member who leaves view. What it wears and its effects are removed, as they get no more updates. */
  keepBeyondView(player: number): void {
    const { id: ownerCid } = this.sendStill(player, false);
    sendEffects(this.out, this.world, player, false);
    this.titles.sendWorn(player, false);
    for (const { liveId, worn } of this.world.components.Inventory.items[player])
      if (worn) this.out.packet(item, { op: ItemOp.remove, iid: liveId, ownerCid });
  }

  private sendStill(player: number, isInView: boolean): CharacterSheet {
    const sheet = publicSheetOf(this.world, player);
    this.out.packet(character, {
      op: CharacterOp.update,
      cid: sheet.id,
      move: standingAt(sheet.position, MoveFlag.snap),
      factors: playerFactors(sheet, this.world.settings),
      actionStatus: actionStatusOf(sheet.hp, isInView && this.world.components.Trader.traders.has(player)),
      specialStatus: isInView ? specialStatusOf(this.world, player) : 0n,
    });
    return sheet;
  }

  private showMonster(monster: number): void {
    const { Identity, Monster } = this.world.components;
    const template = Monster.template[monster];
    const isPlain = this.world.components.Statuses.list[monster] === undefined || this.looksLikeItsTemplate(monster);
    const kept = isPlain ? this.monsters.get(template) : undefined;
    const body = kept ?? this.drawMonster(monster);
    if (isPlain && !kept) this.monsters.set(template, body);
    const start = this.stampCreature(monster, body);
    this.out.sink.view.setInt32(start + body.at.cid, Identity.id[monster], true);
    this.out.sink.view.setInt16(start + body.at.heading, Monster.heading[monster], true);
  }

  private looksLikeItsTemplate(monster: number): boolean {
    const { Monster, Stats, Statuses } = this.world.components;
    return (
      Statuses.states[monster] === 0 &&
      SHOWN_STATS.every((name) => Stats[name][monster] === Monster.template[monster][name])
    );
  }

  private drawMonster(monster: number): Stencil<CreatureHole | 'cid' | 'heading'> {
    const sheet = sheetOf(this.world, monster);
    const fields = {
      cid: 0,
      tid: sheet.tid,
      name: cutToFit(sheet.name, this.maxNameBytes, this.out.encoding),
      actionStatus: 0,
      factors: monsterFactors(sheet, this.world.settings),
      moveFlags: MoveFlag.stopped,
      direction: 0,
      position: ORIGIN,
      turnX: 0,
      turnY: 0,
      specialStatus: specialStatusOf(this.world, monster) || undefined,
    };
    return stencil(
      layoutIn(this.out.format, view),
      { op: ViewOp.character, character: fields },
      {
        position: 'character.position',
        actionStatus: 'character.actionStatus',
        hp: 'character.factors.points.hp',
        effectiveHp: 'character.factors.result.points.hp',
        cid: 'character.cid',
        heading: 'character.turnY',
      },
      this.out.encoding,
    );
  }

  private showPlayer(player: number): void {
    const { Vitals } = this.world.components;
    const { sink } = this.out;
    const { body } = this.lookOf(player);
    const start = this.stampCreature(player, body);
    this.setPosition(start + body.at.destination, player);
    sink.view.setInt32(start + body.at.mp, Vitals.mp[player], true);
    sink.view.setInt32(start + body.at.effectiveMp, Vitals.mp[player], true);
    this.showWornAndGuild(player);
  }

  private showWornAndGuild(player: number): void {
    const badge = this.world.components.Social.badge[player];
    for (const packet of this.lookOf(player).worn) this.out.sink.add(packet);
    if (badge) sendLink(this.out, badge);
    this.titles.sendWorn(player, true);
  }

  private lookOf(player: number): PlayerLook {
    const kept = this.players[player];
    return kept?.statsVersion === this.world.components.Player.statsVersion[player] ? kept : this.drawPlayer(player);
  }

  private drawPlayer(player: number): PlayerLook {
    const { Inventory, Player } = this.world.components;
    const sheet = publicSheetOf(this.world, player);
    const specialStatus = specialStatusOf(this.world, player);
    const look = {
      statsVersion: Player.statsVersion[player],
      body: stencil(
        layoutIn(this.out.format, character),
        { ...wholeCharacter(sheet, this.world.settings), specialStatus },
        {
          position: 'move.position',
          actionStatus: 'actionStatus',
          hp: 'factors.points.hp',
          effectiveHp: 'factors.result.points.hp',
          destination: 'move.destination',
          mp: 'factors.points.mp',
          effectiveMp: 'factors.result.points.mp',
        },
      ),
      worn: Inventory.items[player]
        .filter(({ worn }) => worn)
        .map((worn) => encodeIn(this.out.format, item, itemFields(ItemOp.add, worn, sheet.id))),
    };
    this.players[player] = look;
    return look;
  }

  private stampCreature(creature: number, { bytes, at }: Stencil<CreatureHole>): number {
    const { sink } = this.out;
    const hp = this.world.components.Vitals.hp[creature];
    const start = sink.add(bytes);
    this.setPosition(start + at.position, creature);
    sink.view.setInt8(start + at.actionStatus, actionStatusOf(hp, this.world.components.Trader.traders.has(creature)));
    sink.view.setInt32(start + at.hp, hp, true);
    sink.view.setInt32(start + at.effectiveHp, hp, true);
    return start;
  }

  private showMove(mover: number): void {
    const { Identity, Motion } = this.world.components;
    const to = { x: Motion.toX[mover], y: Motion.toY[mover], z: Motion.toZ[mover] };
    this.out.move(Identity.id[mover], positionOf(this.world, mover), to, Motion.running[mover] ? MoveFlag.running : 0);
  }

  private showGroundItem(groundItem: number): void {
    const { GroundDrop, Identity } = this.world.components;
    const { sink } = this.out;
    const owner = GroundDrop.ownerId[groundItem];
    const { bytes, at } = owner === ANYONE ? this.freeGroundItem : this.ownedGroundItem;
    const start = sink.add(bytes);
    sink.view.setInt32(start + at.iid, Identity.id[groundItem], true);
    sink.view.setInt32(start + at.tid, Identity.tid[groundItem], true);
    if (owner !== ANYONE) sink.view.setInt32(start + this.ownedGroundItem.at.ownerCid, owner, true);
    sink.view.setInt32(start + at.count, GroundDrop.count[groundItem], true);
    this.setPosition(start + at.position, groundItem);
  }

  private showNpc(npc: number): void {
    this.out.sink.add(this.npcs.get(this.world.components.Npc.placement[npc]) ?? this.drawNpc(npc));
  }

  private drawNpc(npc: number): Uint8Array {
    const cid = this.world.components.Identity.id[npc];
    const { tid, name, position, pitch, yaw, functions, teaches } = this.world.components.Npc.placement[npc];
    const offered = this.out.format === FORMAT_32 ? functions.slice(0, MAX_FUNCTIONS_32) : functions;
    const events = offered.map((offer) => ({
      event: { kind: EventKind.character, sourceId: cid, function: offer.function },
      data:
        offer.function === NpcFunction.guild
          ? undefined
          : offer.function === NpcFunction.trainer
            ? teaches
            : { value: offer.value },
    }));
    const packet = encodeIn(
      this.out.format,
      view,
      {
        op: ViewOp.character,
        character: {
          cid,
          tid,
          name: cutToFit(name, this.maxNameBytes, this.out.encoding),
          moveFlags: 0,
          direction: 0,
          position,
          destination: position,
          turnX: Math.round(pitch),
          turnY: Math.round(yaw),
        },
        events: events.length > 0 ? events : undefined,
      },
      this.out.encoding,
    );
    this.npcs.set(this.world.components.Npc.placement[npc], packet);
    return packet;
  }

  private setPosition(at: number, entity: number): void {
    const { x, y, z } = this.world.components.Position;
    setVec3(this.out.sink.view, at, x[entity], y[entity], z[entity]);
  }
}
