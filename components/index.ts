import { type Attack, createAttack } from './attack.ts';
import { type Chatter, createChatter } from './chatter.ts';
import { createGroundDrop, type GroundDrop } from './ground-drop.ts';
import { createIdentity, type Identity } from './identity.ts';
import { createInventory, type Inventory } from './inventory.ts';
import { createMonster, type Monster } from './monster.ts';
import { createNpc, type Npc } from './npc.ts';
import { createPacing, type Pacing } from './pacing.ts';
import { type Allowance, createAllowance, createPlayer, type Player } from './player.ts';
import { createMotion, createPosition, type Motion, type Position } from './position.ts';
import { createSocial, type Social } from './social.ts';
import { createStats, createVitals, type Stats, type Vitals } from './stats.ts';
import { createTrader, type Trader } from './trader.ts';

/** One world's stores, each indexed by entity id. An id is reused uncleared: write every field when adding a component. */
export interface Components {
  readonly Allowance: Allowance;
  readonly Attack: Attack;
  readonly Chatter: Chatter;
  readonly GroundDrop: GroundDrop;
  readonly Identity: Identity;
  readonly Inventory: Inventory;
  readonly Monster: Monster;
  readonly Motion: Motion;
  readonly Npc: Npc;
  readonly Pacing: Pacing;
  readonly Player: Player;
  readonly Position: Position;
  readonly Social: Social;
  readonly Stats: Stats;
  readonly Trader: Trader;
  readonly Vitals: Vitals;
}

export function createComponents(capacity: number): Components {
  return {
    Allowance: createAllowance(capacity),
    Attack: createAttack(capacity),
    Chatter: createChatter(capacity),
    GroundDrop: createGroundDrop(capacity),
    Identity: createIdentity(capacity),
    Inventory: createInventory(capacity),
    Monster: createMonster(capacity),
    Motion: createMotion(capacity),
    Npc: createNpc(capacity),
    Pacing: createPacing(capacity),
    Player: createPlayer(capacity),
    Position: createPosition(capacity),
    Social: createSocial(capacity),
    Stats: createStats(capacity),
    Trader: createTrader(capacity),
    Vitals: createVitals(capacity),
  };
}
