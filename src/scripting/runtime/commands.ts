// Runs the chat and console lines that the realm does not know.
import { JOURNAL_COMMANDS } from '../../../systems/quests/menus.ts';
import { openNearestPortal } from '../../../systems/travel/opening.ts';
import { splitCommand } from '../../contracts/gm-commands.ts';
import type { CommandReply, Order, OrderOutcome } from '../../contracts/orders.ts';
import { entityOf, findInGame, NOBODY } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Player } from '../api/entities.ts';
import type { CommandScript } from './command-script.ts';
import { handleFor } from './handles.ts';

export type CommandOrder = Order & { readonly kind: 'command' };
type Scripted = ReadonlyMap<string, CommandScript>;
type Command = Pick<CommandScript, 'execute' | 'help' | 'level'>;

/** Each exists while the world has any of what it is about. */
const DIALOG_COMMANDS = {
  quests: { ...JOURNAL_COMMANDS.quests, about: (world: World) => world.questBook.quests },
  titles: { ...JOURNAL_COMMANDS.titles, about: (world: World) => world.questBook.titles },
  portal: { help: 'Opens the nearest portal', show: openNearestPortal, about: (world: World) => world.content.portals },
};

function commandsOf(world: World, scripted: Scripted): Map<string, Command> {
  const commands = new Map<string, Command>(scripted);
  for (const [name, { about, help, show }] of Object.entries(DIALOG_COMMANDS)) {
    if (commands.has(name) || about(world).size === 0) continue;
    const execute = (caller: Player | undefined): CommandReply => {
      if (caller !== undefined) show(world, entityOf(caller));
      return { ok: caller !== undefined, lines: caller === undefined ? [`/${name} needs a character.`] : [] };
    };
    commands.set(name, { execute, help: `/${name} - ${help}`, level: 0 });
  }
  return commands;
}

/** The command to run, or else the answer. A player learns nothing of the commands that only GMs have (R-GM-3). */
function lookUp(world: World, scripted: Scripted, { gmLevel, line }: CommandOrder): Command | OrderOutcome {
  const [commands, { name }] = [commandsOf(world, scripted), splitCommand(line)];
  if (name === 'help') {
    const allowed = [...commands.values()].filter(({ level }) => level <= gmLevel);
    return { ok: true, lines: allowed.map(({ help }) => help) };
  }
  const command = commands.get(name);
  if (!command || (gmLevel === 0 && command.level > 0)) return 'unknown-command';
  if (gmLevel >= command.level) return command;
  return { ok: false, lines: [`/${name} needs GM level ${command.level}.`], needsLevel: true };
}

const isCommand = (found: Command | OrderOutcome): found is Command => typeof found === 'object' && 'execute' in found;

/** Undefined if it needs a tick. What does not is kept out of recordings, where a mistyped whisper has no place. */
export function answerAtOnce(world: World, scripted: Scripted, order: CommandOrder): OrderOutcome | undefined {
  const found = lookUp(world, scripted, order);
  return isCommand(found) ? undefined : found;
}

export function runCommand(world: World, scripted: Scripted, order: CommandOrder): OrderOutcome {
  const found = lookUp(world, scripted, order);
  if (!isCommand(found)) return found;
  const caller = order.callerId === undefined ? undefined : findInGame(world, order.callerId);
  if (caller === NOBODY) return 'absent';
  const reply = found.execute(caller === undefined ? caller : handleFor(world, caller), splitCommand(order.line).rest);
  return found.level > 0 ? { needsLevel: true, ...reply } : reply;
}
