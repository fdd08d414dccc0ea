import { UserError } from '../../../base/errors.ts';
import { plainText, trimSpaces } from '../../../base/text.ts';
import {
  GM_COMMAND_NAMES,
  GM_COMMANDS,
  type GmCommandName,
  isGmCommand,
  splitCommand,
  usageLineOf,
} from '../../../contracts/gm-commands.ts';
import { type ParameterList, readArguments } from '../../../contracts/gm-parameters.ts';
import type { CommandReply } from '../../../contracts/web.ts';
import { gmLevelOf } from '../accounts.ts';
import { type Call, type Caller, type CommandContext, type Handler, Refusal, refuse } from './call.ts';
import { HANDLERS } from './handlers.ts';

/** The same reply for unknown and GM-only commands, so that a player cannot discover which exist (R-GM-3). */
const UNKNOWN_COMMAND: CommandReply = { ok: false, lines: ['Unknown command. Type /help for a list.'] };
/** Commands pile up only while the disk or the zone does not answer. */
const MAX_IN_FLIGHT = 1_000;
const TOO_MANY = 'Too many commands are under way. Try again in a moment.';

/** Help for player commands (R-CHAT-5). The zone handles all but `/help` itself. */
const PLAYER_HELP = [
  '/s <text> - Shouts',
  '/w <name> <text> - Whispers to a player',
  '/p <text> - Speaks to your party',
  '/g <text> - Speaks to your guild',
  '/rank <name> <member, deputy or master> - Gives a rank in the guild that you are master of',
  '/help [command] - Lists the commands that you may use',
];

/** Runs typed commands: checks permission, parses the arguments, executes and logs. */
export class CommandService {
  private readonly context: CommandContext;
  private inFlight = 0;

  constructor(context: CommandContext) {
    this.context = context;
  }

  /** It never rejects. */
  async execute(caller: Caller, typed: string): Promise<CommandReply> {
    const line = plainText(typed);
    const { log, store } = this.context;
    // Read each time, so that a demotion counts at once.
    const gmLevel = gmLevelOf(store, caller.account);
    const { name, rest } = splitCommand(line);
    if (name === 'help') return this.help(caller, gmLevel, trimSpaces(rest));
    const use = { account: caller.account, character: caller.character?.name, gmLevel, command: line };
    if (!isGmCommand(name)) {
      const reply = await this.askScripts(caller, gmLevel, line);
      if (reply && gmLevel > 0)
        log.info({ ...use, reply: reply.lines[0] }, reply.ok ? 'GM command' : 'GM command refused');
      return reply ?? UNKNOWN_COMMAND;
    }
    if (gmLevel === 0 && this.levelOf(name) > 0) return UNKNOWN_COMMAND;

    this.inFlight++;
    try {
      const reply = [await this.dispatch({ ...this.context, ...caller, gmLevel }, name, rest)].flat();
      log.info({ ...use, reply: reply[0] }, 'GM command');
      return { ok: true, lines: reply };
    } catch (error) {
      const isExplained = error instanceof Refusal || error instanceof UserError;
      if (isExplained) log.info({ ...use, reply: error.message }, 'GM command refused');
      else log.error({ ...use, err: error }, 'GM command failed');
      return { ok: false, lines: [isExplained ? error.message : "The command failed; the shard's log says why."] };
    } finally {
      this.inFlight--;
    }
  }

  private dispatch(call: Call, name: GmCommandName, rest: string): ReturnType<Handler<unknown>> {
    if (call.gmLevel < this.levelOf(name)) refuse(`/${name} needs GM level ${this.levelOf(name)}.`);
    if (this.inFlight > MAX_IN_FLIGHT) refuse(TOO_MANY);
    const values =
      readArguments<ParameterList>(GM_COMMANDS[name].parameters, rest) ?? refuse(`Usage: ${usageLineOf(name)}`);
    return (HANDLERS[name] as Handler<unknown>)(call, values);
  }

  /** Undefined if the zone has no such command for this caller. It answers `/help` with a line for each that it has. */
  private async askScripts({ character }: Caller, gmLevel: number, line: string): Promise<CommandReply | undefined> {
    if (this.inFlight >= MAX_IN_FLIGHT) return { ok: false, lines: [TOO_MANY] };
    this.inFlight++;
    const outcome = await this.context.order({ kind: 'command', line, gmLevel, callerId: character?.id });
    this.inFlight--;
    return typeof outcome === 'object' ? outcome : undefined;
  }

  private async help(caller: Caller, gmLevel: number, wanted: string): Promise<CommandReply> {
    const scripted = (await this.askScripts(caller, gmLevel, '/help'))?.lines ?? [];
    const allowed = GM_COMMAND_NAMES.filter((name) => this.levelOf(name) <= gmLevel);
    const lines = [
      ...PLAYER_HELP,
      ...scripted,
      ...allowed.map((name) => `${usageLineOf(name)} - ${GM_COMMANDS[name].help}`),
    ];
    if (wanted === '') return { ok: true, lines };
    const found = lines.find((line) => splitCommand(line).name === wanted.replace(/^\//, ''));
    return found ? { ok: true, lines: [found] } : UNKNOWN_COMMAND;
  }

  private levelOf(name: GmCommandName): number {
    return this.context.settings[`gm.${name}`];
  }
}
