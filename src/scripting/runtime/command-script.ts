import { plainText } from '../../base/text.ts';
import { readArguments, usageOf } from '../../contracts/gm-parameters.ts';
import type { CommandReply } from '../../contracts/orders.ts';
import type { Command, CommandContext } from '../api/command.ts';
import type { Player } from '../api/entities.ts';
import { checkText, reject } from './checks.ts';
import { refuse, Script, type Shared } from './script.ts';
import { type Sourced, scriptNameOf } from './source.ts';

const MAX_REPLY_LINES = 100;

/** An author's command in one world. */
export class CommandScript extends Script {
  private definition: Command;

  constructor({ definition, source }: Sourced<Command>, shared: Shared) {
    super(scriptNameOf(definition), source, shared);
    this.definition = definition;
  }

  get level(): number {
    return this.definition.level ?? 0;
  }

  get usage(): string {
    return [this.name, ...usageOf(this.definition.args ?? {})].join(' ');
  }

  get help(): string {
    return [this.usage, this.definition.help].filter(Boolean).join(' - ');
  }

  update({ definition, source }: Sourced<Command>): void {
    this.source = source;
    if (definition !== this.definition) this.restart();
    this.definition = definition;
  }

  /** `caller` is undefined for the console. */
  execute(caller: Player | undefined, typedArguments: string): CommandReply {
    const lines: string[] = [];
    let isAnswered = false;
    const reply = (line: string): void => {
      // From a dialog's choice.
      if (isAnswered) return caller === undefined ? undefined : this.basics.act.tell(caller, line);
      try {
        if (lines.length === MAX_REPLY_LINES) reject(`a reply has up to ${MAX_REPLY_LINES} lines`);
        lines.push(plainText(checkText(line)));
      } catch (error) {
        this.refusing('reply', error);
      }
    };
    const refusal = this.invoke(() => {
      const context = { ...this.basics, caller, reply, refuse, args: this.read(typedArguments) };
      const get = (): Player => caller ?? refuse(`${this.name} needs a character, so type it in the game.`);
      return this.definition.run(
        Object.defineProperty(context, 'player', { get, enumerable: caller !== undefined }) as CommandContext,
      );
    });
    isAnswered = true;
    return refusal === undefined ? { ok: true, lines } : { ok: false, lines: [plainText(refusal)] };
  }

  private read(typed: string): object {
    const { args = {} } = this.definition;
    const values: Record<string, unknown> = readArguments(args, typed) ?? refuse(`Usage: ${this.usage}`);
    for (const [name, { fallback, isPlayer }] of Object.entries(args)) {
      const value = values[name] as string | undefined;
      if (value === undefined) values[name] = fallback;
      else if (isPlayer) values[name] = this.basics.look.findPlayer(value) ?? refuse(`${value} is not here.`);
    }
    return values;
  }
}
