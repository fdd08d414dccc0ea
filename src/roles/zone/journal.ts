import type { ScriptChange } from '../../contracts/scripts.ts';
import type { RecordedCommand } from '../../engine/commands.ts';
import type { World } from '../../engine/world.ts';
import type { Settings } from '../../settings/schema.ts';
import type { PartPatch } from '../../tables/patch.ts';

/** What a reload changes. */
export interface TableChange {
  readonly patch: readonly PartPatch[];
  readonly settings: Partial<Settings>;
}

/** Receives all of a world's input in order, which is enough to replay it. */
export interface Journal {
  command(command: RecordedCommand): void;
  /** Records a player's request as its raw packet. */
  packet(playerId: number, bytes: Uint8Array): void;
  scripts(changes: readonly ScriptChange[]): void;
  tables(change: TableChange): void;
  /** Recorded because a timeout is the only thing in a tick that depends on the machine's speed. */
  scriptTimedOut(name: string, actionsDone: number): void;
  beforeTick(world: World): void;
}
