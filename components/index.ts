import type { StoresOf } from '../src/ecs/registry.ts';
import { Allowance } from './allowance.ts';
import { Attack } from './attack.ts';
import { Casting } from './casting.ts';
import { Chatter } from './chatter.ts';
import { Connection } from './connection.ts';
import { Conversation } from './conversation.ts';
import { GroundDrop } from './ground-drop.ts';
import { Handoff } from './handoff.ts';
import { Identity } from './identity.ts';
import { Instance } from './instance.ts';
import { Inventory } from './inventory.ts';
import { Journal } from './journal.ts';
import { Lifetime } from './lifetime.ts';
import { Linkdead } from './linkdead.ts';
import { Monster } from './monster.ts';
import { Motion } from './motion.ts';
import { Npc } from './npc.ts';
import { Pacing } from './pacing.ts';
import { Player } from './player.ts';
import { Position } from './position.ts';
import { Saved } from './saved.ts';
import { ScriptData } from './script-data.ts';
import { Skills } from './skills.ts';
import { Social } from './social.ts';
import { Stats } from './stats.ts';
import { Statuses } from './statuses.ts';
import { Trader } from './trader.ts';
import { Traveller } from './traveller.ts';
import { Vitals } from './vitals.ts';

const ANY = { Identity, Position };
const CREATURE = { ...ANY, Vitals, Stats, Motion, Attack, Statuses, Casting };
const SESSION = { Player, Connection, Saved, Pacing, Allowance };

/** The components that each kind of entity begins with. */
export const ARCHETYPES = {
  player: {
    ...CREATURE,
    ...SESSION,
    Inventory,
    Skills,
    Social,
    Trader,
    Chatter,
    Conversation,
    Journal,
    ScriptData,
    Traveller,
  },
  monster: { ...CREATURE, Monster, Lifetime },
  npc: { ...ANY, Npc },
  drop: { ...ANY, GroundDrop, Lifetime },
  instance: { ...ANY, Instance },
};

/** Those that are added in play come last. */
export const COMPONENTS = {
  ...ARCHETYPES.player,
  ...ARCHETYPES.monster,
  ...ARCHETYPES.npc,
  ...ARCHETYPES.drop,
  ...ARCHETYPES.instance,
  Handoff,
  Linkdead,
};

export type ComponentName = keyof typeof COMPONENTS;

/** One world's stores, each indexed by entity id. */
export type Components = StoresOf<typeof COMPONENTS>;
