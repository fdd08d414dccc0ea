import type { Logger } from 'pino';
import type { Footage, Take } from '../../../contracts/clips.ts';
import type { Meter } from '../../../ecs/meter.ts';
import type { World } from '../../../engine/world.ts';
import { Camera, findFocus } from './camera.ts';

/** Takes end when more sends than this, plus one per camera, are unanswered, as when the realm is down. */
const MAX_UNANSWERED = 16;

export interface CamerasOptions {
  readonly world: World;
  readonly meter: Meter;
  readonly log: Logger;
  /** Resolves to whether the realm wants more footage of this take. */
  readonly send: (footage: Footage) => Promise<boolean>;
}

/** The cameras in one world. */
export class Cameras {
  private readonly options: CamerasOptions;
  private readonly byTake = new Map<string, Camera>();
  /** Created with the first camera, so that a shard without clips has no `clips` section in its tick figures. */
  private recordAll: ((cameras: Map<string, Camera>) => void) | undefined;
  private unanswered = 0;
  private isClosed = false;

  constructor(options: CamerasOptions) {
    this.options = options;
  }

  /** Returns false if the player to follow is not in game in this zone. */
  start(take: Take): boolean {
    const { meter, world } = this.options;
    const focus = findFocus(world, take.subject);
    if (!focus || this.isClosed) return false;
    const camera = new Camera(world, take, focus);
    this.byTake.set(take.take, camera);
    this.recordAll ??= meter.timed('clips', (cameras) => {
      meter.count(cameras.size);
      for (const each of cameras.values()) void this.send(each.takeFootage(this.record(each)));
    });
    void this.send(camera.takeFootage());
    return true;
  }

  /** Call it before the next tick begins, which clears the events. */
  afterTick(): void {
    if (this.byTake.size > 0) this.recordAll?.(this.byTake);
  }

  /** Resolves once the realm has the open chunk. */
  stop(take: string): Promise<void> {
    return this.send(this.byTake.get(take)?.takeFootage('stopped'));
  }

  /** For a zone that is stopping. Its clips go on in whichever process takes it next. */
  close(): void {
    this.isClosed = true;
    for (const camera of this.byTake.values()) void this.send(camera.takeFootage('away'));
  }

  private record(camera: Camera): Footage['ending'] {
    // A camera only reads the world, so its failure need not fail the tick.
    try {
      return camera.afterTick() ?? (this.unanswered > MAX_UNANSWERED + this.byTake.size ? 'away' : undefined);
    } catch (error) {
      this.options.log.error({ err: error }, 'a camera failed');
      return 'fault';
    }
  }

  private async send(footage: Footage | undefined): Promise<void> {
    if (!footage) return;
    if (footage.ending) this.byTake.delete(footage.take);
    this.unanswered++;
    const isWanted = await this.options.send(footage).catch(() => false);
    this.unanswered--;
    if (!isWanted) this.byTake.delete(footage.take);
  }
}
