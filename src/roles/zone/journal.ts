import type { ScriptChange } from '../../contracts/scripts.ts';
import type { RecordedCommand } from '../../engine/commands.ts';
import type { World } from '../../engine/world.ts';

/** Is told all that enters a world, in order, which is enough to run it again. */
export interface Journal {
  command(command: RecordedCommand): void;
  /** The packet in which a request came. */
  packet(playerId: number, bytes: Uint8Array): void;
  scripts(changes: readonly ScriptChange[]): void;
  /** The one thing in a tick that the machine's speed decides. */
  scriptTimedOut(name: string, actionsDone: number): void;
  beforeTick(world: World): void;
}
