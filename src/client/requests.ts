import type { Channel } from './channel.ts';
import type { WorldModel } from './world-model.ts';

/** Base class for a group of requests. Their results appear in the world model. */
export abstract class Requests {
  protected readonly channel: Channel;
  protected readonly model: WorldModel;

  constructor(channel: Channel, model: WorldModel) {
    this.channel = channel;
    this.model = model;
  }
}
