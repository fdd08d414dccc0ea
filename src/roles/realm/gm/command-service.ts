import { UserError } from '../../../base/errors.ts';
import { plainText, trimSpaces } from '../../../base/text.ts';
import {
  GM_COMMAND_NAMES,
  GM_COMMANDS,
  type GmCommandName,
  isGmCommand,
  MAX_GM_LEVEL,
  splitCommand,
  usageLineOf,
} from '../../../contracts/gm-commands.ts';
import { type ParameterList, readArguments } from '../../../contracts/gm-parameters.ts';
import type { CommandReply, ScriptedReply } from '../../../contracts/orders.ts';
import { gmLevelOf } from '../accounts.ts';
import { withoutSecrets } from '../audit/rows.ts';
import { type Actor, type Call, type Caller, type CommandContext, type Handler, Refusal, refuse } from './call.ts';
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

/** `error` is what an unexpected failure threw. */
type Result = CommandReply & { readonly error?: unknown };

/** Runs typed commands from every source: checks permission, parses the arguments, executes and records. */
export class CommandService {
  private readonly context: CommandContext;
  private inFlight = 0;

  constructor(context: CommandContext) {
    this.context = context;
  }

  /** It never rejects. A staff member's command is in the audit log by the time that it resolves. */
  async execute(caller: Caller, typed: string): Promise<CommandReply> {
    const line = plainText(typed);
    const actor = this.actorOf(caller);
    const { name, rest } = splitCommand(line);
    if (name === 'help') return this.help(actor, trimSpaces(rest));
    if (!isGmCommand(name)) return this.runScripted(actor, line);
    if (actor.gmLevel === 0 && this.levelOf(name) > 0) return UNKNOWN_COMMAND;

    this.inFlight++;
    const result = await this.run(actor, name, rest);
    const reply = await this.record(actor, line, result, GM_COMMANDS[name].isSecret);
    this.inFlight--;
    return reply;
  }

  private actorOf(caller: Caller): Actor {
    // Read each time, so that a demotion counts at once.
    if ('account' in caller)
      return {
        gmLevel: Math.min(gmLevelOf(this.context.store, caller.account), caller.maxLevel ?? MAX_GM_LEVEL),
        ...caller,
      };
    const { address = '', level, name, source } = caller;
    return { source, account: `${source === 'api' ? 'token' : source}:${name}`, address, gmLevel: level };
  }

  private async run(actor: Actor, name: GmCommandName, rest: string): Promise<Result> {
    try {
      return { ok: true, lines: [await this.dispatch({ ...this.context, ...actor }, name, rest)].flat() };
    } catch (error) {
      if (error instanceof Refusal || error instanceof UserError)
        return { ok: false, lines: error.message.split('\n') };
      return { ok: false, lines: ["The command failed; the shard's log says why."], error };
    }
  }

  private async runScripted(actor: Actor, line: string): Promise<CommandReply> {
    const answer = await this.askScripts(actor, line);
    const { ok, lines } = answer ?? UNKNOWN_COMMAND;
    const isChat = actor.source === 'chat';
    if (actor.gmLevel === 0 || (isChat && answer && !answer.needsLevel)) return { ok, lines };
    // An unknown command may be a mistyped whisper, or a try at setting a password.
    const { name, rest } = splitCommand(line);
    const isPrivate = !answer && rest !== '' && (isChat || /pas+w|pw/i.test(name));
    return this.record(actor, isPrivate ? `/${name} [hidden]` : line, { ok, lines });
  }

  private async record(actor: Actor, line: string, result: Result, isSecret = false): Promise<CommandReply> {
    const { audit, log } = this.context;
    const { account, address, gmLevel, source } = actor;
    const { error, lines, ok } = result;
    const character = actor.character?.name;
    const reply = ok && isSecret ? undefined : lines[0] && withoutSecrets(lines[0]);
    const use = { account, character, gmLevel, command: withoutSecrets(line), reply };
    if (error) log.error({ ...use, err: error }, 'GM command failed');
    else log.info(use, ok ? 'GM command' : 'GM command refused');
    if (gmLevel === 0) return { ok, lines };
    const outcome = ok ? 'ok' : error ? 'failed' : 'refused';
    const isStored = await audit.append({
      source,
      who: account,
      level: gmLevel,
      character,
      address,
      line,
      outcome,
      reply,
    });
    return { ok, lines: isStored ? lines : [...lines, 'This goes into the audit log once the store can be written.'] };
  }

  private dispatch(call: Call, name: GmCommandName, rest: string): ReturnType<Handler<unknown>> {
    if (call.gmLevel < this.levelOf(name)) refuse(`/${name} needs GM level ${this.levelOf(name)}.`);
    if (this.inFlight > MAX_IN_FLIGHT) refuse(TOO_MANY);
    const values =
      readArguments<ParameterList>(GM_COMMANDS[name].parameters, rest) ?? refuse(`Usage: ${usageLineOf(name)}`);
    return (HANDLERS[name] as Handler<unknown>)(call, values);
  }

  /** Undefined if the zone has no such command for this caller. It answers `/help` with a line for each that it has. */
  private async askScripts({ character, gmLevel }: Actor, line: string): Promise<ScriptedReply | undefined> {
    if (this.inFlight >= MAX_IN_FLIGHT) return { ok: false, lines: [TOO_MANY] };
    this.inFlight++;
    const outcome = await this.context.order({ kind: 'command', line, gmLevel, callerId: character?.id });
    this.inFlight--;
    return typeof outcome === 'object' ? outcome : undefined;
  }

  private async help(actor: Actor, wanted: string): Promise<CommandReply> {
    const scripted = (await this.askScripts(actor, '/help'))?.lines ?? [];
    const allowed = GM_COMMAND_NAMES.filter((name) => this.levelOf(name) <= actor.gmLevel);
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
