import { Presence } from '../components/player.ts';
import type { Random } from '../src/base/random.ts';
import type { Channel } from '../src/client/channel.ts';
import { KEEPALIVE_MS } from '../src/client/world-client.ts';
import { distanceBetween, findEntity, isAlive, NOBODY, positionOf, resolve } from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';
import { action, CharacterOp, character, MoveFlag, move } from '../src/protocols/aupacket/codec/layouts/character.ts';
import { ItemOp, item } from '../src/protocols/aupacket/codec/layouts/item.ts';
import { charManager, ManagerOp } from '../src/protocols/aupacket/codec/layouts/session.ts';
import { Rotation } from './raid.ts';
import { FIGHTER_REACTION_MS, nextClickMs, nextDestination, type Role, type Square } from './scenarios.ts';
import { nonPlayersSeenBy } from './sight.ts';

export interface BotOptions extends Role {
  readonly world: World;
  readonly random: Random;
  readonly channel: Channel;
  readonly cid: number;
  readonly square: Square;
}

/**
 * A simulated player. It sends real frames, but reads the world's state directly instead of decoding what it receives.
 */
export class Bot {
  isInGame = false;
  private readonly options: BotOptions;
  private player = NOBODY;
  private actAt = 0;
  private keepaliveAt: number;
  private lastItemTried = 0;
  private readonly rotation = new Rotation();

  constructor(options: BotOptions) {
    this.options = options;
    this.keepaliveAt = options.random.below(KEEPALIVE_MS);
  }

  act(): void {
    const { world, channel, random, fights } = this.options;
    if (world.now >= this.keepaliveAt) {
      this.keepaliveAt += KEEPALIVE_MS;
      channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
    }
    if (!this.isInGame) return this.getIn();
    if (world.now < this.actAt) return;
    this.actAt += fights ? FIGHTER_REACTION_MS : nextClickMs(random);
    if (!isAlive(world, this.player)) this.resurrect();
    else if (fights) this.fight();
    else this.click();
  }

  private getIn(): void {
    const { world, channel, cid, random } = this.options;
    this.player = findEntity(world, cid, 'Player');
    if (this.player === NOBODY) return;
    this.isInGame = world.components.Player.presence[this.player] === Presence.inGame;
    if (this.isInGame) this.actAt = world.now + random.below(2_000);
    else channel.send(charManager, { op: ManagerOp.mapLoaded, cid });
  }

  private click(): void {
    const { world, channel, cid, random, square } = this.options;
    const destination = nextDestination(random, positionOf(world, this.player), square);
    channel.send(move, { cid, destination, moveFlags: MoveFlag.running, direction: 0 });
  }

  private resurrect(): void {
    const { world, channel, cid, start } = this.options;
    channel.send(character, { op: CharacterOp.resurrect, cid });
    // Teleport back in the same tick, or resurrected bots would all gather in one village.
    world.commands.push({ kind: 'teleport', playerId: cid, to: start });
  }

  private fight(): void {
    const { world, channel, cid, casts } = this.options;
    const { Attack, Identity } = world.components;
    if (Attack.attackers.has(this.player)) {
      if (casts) this.rotation.cast(channel, cid, Identity.id[resolve(world, Attack.target[this.player])], world.now);
      return;
    }
    this.pickUpLoot();
    this.attackNearest();
  }

  private pickUpLoot(): void {
    const { world, channel, cid } = this.options;
    const { GroundDrop, Identity } = world.components;
    const untried = nonPlayersSeenBy(world, this.player, 'GroundDrop').filter(
      (groundItem) => GroundDrop.ownerId[groundItem] === cid && Identity.id[groundItem] > this.lastItemTried,
    );
    for (const groundItem of untried) {
      channel.send(item, { op: ItemOp.pickUp, iid: Identity.id[groundItem] });
      this.lastItemTried = Math.max(this.lastItemTried, Identity.id[groundItem]);
    }
  }

  private attackNearest(): void {
    const { world, channel, cid } = this.options;
    const living = nonPlayersSeenBy(world, this.player, 'Monster').filter(
      (monster) => world.components.Monster.attackable[monster] && isAlive(world, monster),
    );
    if (living.length === 0) return;
    const distanceTo = (monster: number): number => distanceBetween(world, this.player, monster);
    const nearest = living.reduce((best, monster) => (distanceTo(monster) < distanceTo(best) ? monster : best));
    channel.send(action, { attackerCid: cid, targetCid: world.components.Identity.id[nearest], forced: 0 });
  }
}
