import { KEEPALIVE_MS } from '../../src/client/world-client.ts';
import { CustomBot } from './custom-bot.ts';
import type { BotContext } from './definition.ts';
import type { ScenarioFile } from './scenario-file.ts';

/** Paces a scenario file's bot by game time, for `bench tick`. */
export class SteppedBot {
  private entered: { bot: CustomBot; client: BotContext['client'] } | undefined;
  private actAt = 0;
  private keepaliveAt = 0;

  get isInGame(): boolean {
    return this.entered !== undefined;
  }

  begin(file: ScenarioFile, context: BotContext): void {
    const { client, random } = context;
    const bot = new CustomBot(file, context);
    this.entered = { bot, client };
    this.actAt = client.model.clock() + random.between(0, bot.everyMs);
    this.keepaliveAt = client.model.clock() + random.below(KEEPALIVE_MS);
  }

  act(): void {
    if (!this.entered) return;
    const { bot, client } = this.entered;
    const now = client.model.clock();
    if (now >= this.keepaliveAt) {
      this.keepaliveAt += KEEPALIVE_MS;
      client.keepAlive();
    }
    if (now >= this.actAt) this.actAt += bot.act();
  }
}
