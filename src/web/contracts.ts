// The JSON that the pages get. The server and the pages both compile against it.
import type { GmCommandName } from '../contracts/gm-commands.ts';
import type { Overview } from '../contracts/inspector.ts';
import type { ItemTemplate } from '../tables/content.ts';
import type { Portal } from '../tables/portal.ts';
import type { Skill, SkillLevel } from '../tables/skill.ts';

type LootColumns = 'lootGroup' | 'dropRank' | 'dropWeight' | 'suitsLevelMin' | 'suitsLevelMax';

/** A field that is 0, false or empty is left out. */
export type ItemInfo = Pick<ItemTemplate, 'name'> & Partial<Omit<ItemTemplate, 'tid' | LootColumns>>;

export type PortalInfo = Pick<Portal, 'label' | 'position'>;

export type SkillIcon =
  | 'attack'
  | 'hit'
  | 'area'
  | 'line'
  | 'stun'
  | 'frost'
  | 'overTime'
  | 'curse'
  | 'heal'
  | 'dispel'
  | 'haste'
  | 'might'
  | 'shield';

export interface SkillLevelInfo
  extends Pick<SkillLevel, 'requiredLevel' | 'points' | 'price' | 'mp' | 'castMs' | 'cooldownMs' | 'range'> {
  /** What it does, in a line. */
  readonly text: string;
}

/** Only a skill that trainers teach has `icon`, `shape`, `classes` and `levels`. */
export interface SkillInfo extends Partial<Pick<Skill, 'isHostile' | 'shape' | 'classes'>> {
  readonly name: string;
  readonly isPassive?: boolean;
  readonly icon?: SkillIcon;
  /** Those that are taught, from level 1. */
  readonly levels?: readonly SkillLevelInfo[];
}

/** `GET /play/tables`: what the game's own client would have on its disk. */
export interface GameTables {
  readonly worldName: string;
  readonly frameKey: 'server' | 'client';
  readonly viewRadius: number;
  /** How long a character waits for its client after a dropped connection. */
  readonly reconnectSeconds: number;
  /** X, Y and Z of each race's village, from race 1 on. */
  readonly villages: readonly (readonly number[])[];
  readonly portals: readonly PortalInfo[];
  readonly items: Readonly<Record<number, ItemInfo>>;
  readonly skills: Readonly<Record<number, SkillInfo>>;
  /** TIDs of creatures that cannot be fought. */
  readonly harmless: readonly number[];
  /** By level: the experience needed to reach the next. */
  readonly expToLeave: Readonly<Record<number, number>>;
  /** Of the `TerrainIndex`, if the world has terrain. */
  readonly terrainUrl?: string;
}

/** `GET /play/terrain/VERSION`. Add `/CHUNK` for the bytes of one chunk. */
export interface TerrainIndex {
  /** Those that have terrain. */
  readonly chunks: readonly number[];
  readonly regionNames: Readonly<Record<number, string>>;
}

/** `POST /play/pass`: credentials for one AuPacket sign-in. */
export interface Pass {
  readonly account: string;
  readonly password: string;
  readonly gmLevel: number;
}

/** The shard's figures for one second. */
export interface Sample {
  /** Unix milliseconds. */
  readonly at: number;
  readonly meanTickMs: number;
  readonly maxTickMs: number;
  /** By system or script: its mean time in a tick. */
  readonly sectionsMs: Readonly<Record<string, number>>;
  readonly players: number;
  readonly bytesInPerSecond: number;
  readonly bytesOutPerSecond: number;
  readonly rssMb: number;
}

export interface Access {
  readonly gmLevel: number;
  /** Those that the level allows. */
  readonly commands: readonly GmCommandName[];
}

/** `GET /console/api/status?after=AT` */
export interface Status extends Overview, Access, Pick<GameTables, 'terrainUrl'> {
  readonly account: string;
  readonly worldName: string;
  readonly budgetMs: number;
  readonly maxClipMinutes: number;
  /** Why `/healthz` fails, if it does. */
  readonly ailment?: string;
  /** The samples later than `after`, from the last ten minutes. */
  readonly samples: readonly Sample[];
}
