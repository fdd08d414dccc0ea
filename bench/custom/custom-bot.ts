import type { BotContext } from './definition.ts';
import type { ScenarioFile } from './scenario-file.ts';

const DEFAULT_EVERY_MS = 250;

/** Takes the turns of one player of a scenario file. */
export class CustomBot {
  readonly everyMs: number;
  private readonly file: ScenarioFile;
  private readonly context: BotContext;
  private turn: (() => unknown) | undefined;
  private isBusy = false;

  constructor(file: ScenarioFile, context: BotContext) {
    this.file = file;
    this.context = context;
    this.everyMs = file.definition.everyMs ?? DEFAULT_EVERY_MS;
  }

  /** Returns the milliseconds until the next action. */
  act(): number {
    if (!this.isBusy) void this.takeTurn();
    return this.everyMs;
  }

  private async takeTurn(): Promise<void> {
    this.isBusy = true;
    try {
      this.turn ??= this.file.definition.bot(this.context);
      if (typeof this.turn !== 'function') throw new Error("bot must return a function, which is the bot's turn");
      await this.turn();
    } catch (error) {
      // A lost connection is counted as a drop, and is no fault of the file.
      if (error !== this.context.client.channel.ending) this.file.fail(error);
    }
    this.isBusy = false;
  }
}

/** Fails the run on an error in a timer or an unawaited promise, unless its connection had closed. Call it once a process. */
export function watchStrayErrors(file: ScenarioFile): void {
  // Unhandled rejections come here too.
  process.on('uncaughtException', (error) => {
    if ((error as Error | undefined)?.message !== 'the connection was closed') file.fail(error);
  });
}
