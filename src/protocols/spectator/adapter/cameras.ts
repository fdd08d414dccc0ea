import type { Logger } from 'pino';
import type { CameraJob, CameraOutput } from '../../../contracts/clips.ts';
import type { Meter } from '../../../ecs/meter.ts';
import type { World } from '../../../engine/world.ts';
import { Camera, findFocus } from './camera.ts';

/** Jobs end when more sends than this, plus one per camera, are unanswered, as when the realm is down. */
const MAX_UNANSWERED = 16;

export interface CamerasOptions {
  readonly world: World;
  readonly meter: Meter;
  readonly log: Logger;
  /** Resolves to whether the realm wants more output of this job. */
  readonly send: (output: CameraOutput) => Promise<boolean>;
}

/** The cameras in one world. */
export class Cameras {
  private readonly options: CamerasOptions;
  private readonly byJobId = new Map<string, Camera>();
  /** Created with the first camera, so that a shard without clips has no `clips` section in its tick figures. */
  private recordAll: ((cameras: Map<string, Camera>) => void) | undefined;
  private unanswered = 0;
  private isClosed = false;

  constructor(options: CamerasOptions) {
    this.options = options;
  }

  /** Returns false if the player to follow is not in game in this zone. */
  start(job: CameraJob): boolean {
    const { meter, world } = this.options;
    const focus = findFocus(world, job.subject);
    if (!focus || this.isClosed) return false;
    const camera = new Camera(world, job, focus);
    this.byJobId.set(job.id, camera);
    this.recordAll ??= meter.timed('clips', (cameras) => {
      meter.count(cameras.size);
      for (const each of cameras.values()) void this.send(each.takeOutput(this.record(each)));
    });
    void this.send(camera.takeOutput());
    return true;
  }

  /** Call it before the next tick begins, which clears the events. */
  afterTick(): void {
    if (this.byJobId.size > 0) this.recordAll?.(this.byJobId);
  }

  /** Resolves once the realm has the open chunk. */
  stop(jobId: string): Promise<void> {
    return this.send(this.byJobId.get(jobId)?.takeOutput('stopped'));
  }

  /** For a zone that is stopping. Its clips go on in whichever process takes it next. */
  close(): void {
    this.isClosed = true;
    for (const camera of this.byJobId.values()) void this.send(camera.takeOutput('away'));
  }

  private record(camera: Camera): CameraOutput['ending'] {
    // A camera only reads the world, so its failure need not fail the tick.
    try {
      return camera.afterTick() ?? (this.unanswered > MAX_UNANSWERED + this.byJobId.size ? 'away' : undefined);
    } catch (error) {
      this.options.log.error({ err: error }, 'a camera failed');
      return 'fault';
    }
  }

  private async send(output: CameraOutput | undefined): Promise<void> {
    if (!output) return;
    if (output.ending) this.byJobId.delete(output.jobId);
    this.unanswered++;
    const isWanted = await this.options.send(output).catch(() => false);
    this.unanswered--;
    if (!isWanted) this.byJobId.delete(output.jobId);
  }
}
