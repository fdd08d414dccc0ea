import type { Channel } from '../channel.ts';
import type { WorldModel } from '../world-model.ts';

/** Requests that wait for no answer. What comes of each shows in the model. */
export abstract class Requests {
  protected readonly channel: Channel;
  protected readonly model: WorldModel;

  constructor(channel: Channel, model: WorldModel) {
    this.channel = channel;
    this.model = model;
  }
}
