import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import {
  type CameraLink,
  type CameraLinks,
  type CameraOutput,
  type ClipHeader,
  type Ending,
  isPlanned,
  type Segment,
} from '../../../contracts/clips.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { ClipStore, SegmentFile } from './clip-store.ts';

/** The console loads a clip whole. */
const MAX_CLIP_BYTES = 64 * 2 ** 20;
const MAX_SEGMENTS = 2_000;
const MAX_PENDING_BYTES = 32 * 2 ** 20;
const RETRY_MS = 100;
/** Extra time for a camera to finish, because it follows game time, which lags after a stall. */
const OVERTIME_MS = 5_000;

export interface ClipSessionOptions {
  readonly cameras: CameraLinks;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
  readonly isOnline: (playerId: number) => boolean;
}

/** A running clip: keeps a camera on the subject, and writes its output to disk. */
export class ClipSession {
  /** Resolves when the clip has ended and is fully written. */
  readonly ended: Promise<void>;
  /** The current camera job's id. Undefined while waiting for the player or the zone. */
  jobId: string | undefined;
  private readonly options: ClipSessionOptions;
  private readonly clipStore: ClipStore;
  private readonly startedAt: number;
  private readonly lengthMs: number;
  private readonly counts = { chunk: 0, keyframe: 0, bytes: 0, ms: 0 };
  /** Describes what has been written so far. */
  private header: ClipHeader;
  private link: CameraLink | undefined;
  private starting: Promise<unknown> = Promise.resolve();
  private writing = Promise.resolve();
  private retryAt = 0;
  private isStopping = false;
  private isOver = false;
  private hasDiskFailed = false;
  private announceEnd = (): void => {};

  constructor(options: ClipSessionOptions, clipStore: ClipStore, header: ClipHeader, lengthMs: number) {
    this.options = options;
    this.clipStore = clipStore;
    this.header = header;
    this.lengthMs = lengthMs;
    this.startedAt = options.clock();
    this.ended = new Promise((resolve) => {
      this.announceEnd = resolve;
    });
  }

  /** Starts a new camera job. Returns whether a camera started. */
  startTake(): Promise<boolean> {
    const { cameras, log, settings } = this.options;
    const { counts, header } = this;
    const jobId = randomUUID();
    const startMs = counts.keyframe === 0 ? 0 : Math.max(counts.ms, this.elapsedMs);
    // Set first, because output may arrive before `start` resolves.
    this.jobId = jobId;
    const { radius, subject } = header;
    const starting = cameras
      .start({ id: jobId, subject, radius, maxUnits: settings['clips.units'], startMs, endMs: this.lengthMs })
      .catch((error: unknown) => {
        log.error({ clip: header.id, err: error }, 'a camera failed');
        this.end('fault');
        return undefined;
      })
      .then((link) => {
        if (this.jobId !== jobId) void link?.stop();
        else if (link) this.link = link;
        else this.wait();
        return link !== undefined;
      });
    this.starting = starting;
    return starting;
  }

  advance(): void {
    const { clock, isOnline } = this.options;
    const { subject } = this.header;
    if (this.isStopping || this.isOver) return;
    if (this.link?.isLost()) this.wait();
    if (this.elapsedMs >= this.lengthMs + (this.jobId ? OVERTIME_MS : 0)) void this.stop('time');
    else if (!this.jobId && clock() >= this.retryAt && (subject.kind === 'place' || isOnline(subject.id)))
      void this.startTake();
  }

  /** Stores a camera's output. Returns whether the camera should keep recording. */
  accept({ ending, isCrowded, segments }: CameraOutput): boolean {
    for (const segment of segments) if (!this.isOver) this.keep(segment, isCrowded);
    if (ending === 'away') this.wait();
    else if (ending && ending !== 'stopped') this.end(ending);
    return !this.isOver;
  }

  async stop(ending: Ending): Promise<void> {
    if (!this.isStopping) {
      this.isStopping = true;
      await this.starting;
      await this.link?.stop();
      this.end(ending);
    }
    await this.ended;
  }

  private get elapsedMs(): number {
    return Math.round(this.options.clock() - this.startedAt);
  }

  private wait(): void {
    this.jobId = undefined;
    this.link = undefined;
    this.retryAt = this.options.clock() + RETRY_MS;
  }

  private keep({ bytes, ...metadata }: Segment, isCrowded: boolean): void {
    const { counts, clipStore } = this;
    const file = `${metadata.kind}-${`${++counts[metadata.kind]}`.padStart(4, '0')}.bin`;
    const line = `${JSON.stringify({ file, ...metadata })}\n`;
    const size = bytes.length + Buffer.byteLength(line);
    counts.bytes += size;
    counts.ms = metadata.endMs;
    if (counts.bytes > MAX_CLIP_BYTES || counts.chunk + counts.keyframe > MAX_SEGMENTS) return this.end('size');
    if (clipStore.bytes + size > this.options.settings['clips.most_mb'] * 2 ** 20) return this.end('quota');
    if (clipStore.pendingBytes + size > MAX_PENDING_BYTES) return this.end('disk');

    const progress = { bytes: counts.bytes, durationMs: metadata.endMs, isCrowded };
    clipStore.pendingBytes += size;
    this.writing = this.writing.then(async () => {
      if (!this.hasDiskFailed) await this.write({ file, bytes, line }, progress);
      clipStore.pendingBytes -= size;
    });
  }

  /** Nothing is written after a failure, as a clip with a chunk missing would mislead. */
  private async write(
    file: SegmentFile,
    progress: Pick<ClipHeader, 'bytes' | 'durationMs' | 'isCrowded'>,
  ): Promise<void> {
    const { header, clipStore } = this;
    try {
      await clipStore.append(header.id, file);
      this.header = { ...header, ...progress, isCrowded: header.isCrowded || progress.isCrowded };
      await clipStore.update(this.header);
    } catch (error) {
      this.logWriteFailure(error as Error);
      this.hasDiskFailed = true;
      this.end('disk');
    }
  }

  private end(cause: Ending): void {
    if (this.isOver) return;
    this.isOver = true;
    const stopping = this.link?.stop();
    this.wait();
    void Promise.all([this.writing, stopping]).then(async () => {
      const ending = this.hasDiskFailed ? 'disk' : cause;
      const { bytes, durationMs, id } = this.header;
      await this.clipStore.update({ ...this.header, ending }).catch((error: Error) => this.logWriteFailure(error));
      this.options.log[isPlanned(ending) ? 'info' : 'warn']({ clip: id, ending, durationMs, bytes }, 'clip ended');
      this.announceEnd();
    });
  }

  private logWriteFailure({ message }: Error): void {
    this.options.log.warn({ clip: this.header.id, cause: message }, 'a clip cannot be written');
  }
}
