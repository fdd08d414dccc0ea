import { UserError } from '../../../base/errors.ts';
import { type CameraOutput, type ClipRequests, type ClipRow, type Subject, titleOf } from '../../../contracts/clips.ts';
import { Mutex } from '../mutex.ts';
import { ClipSession, type ClipSessionOptions } from './clip-session.ts';
import { ClipStore } from './clip-store.ts';

const MAX_CLIPS = 500;
/** With less free quota than this, a clip would end at once. */
const MIN_FREE_BYTES = 2 ** 16;

export interface ClipServiceOptions extends ClipSessionOptions {
  readonly dataFolder: string;
}

export interface ClipPlan {
  readonly subject: Subject;
  readonly radius: number;
  readonly minutes: number;
  readonly by: string;
}

/** Manages the realm's running and stored clips. It does not touch the disk until first used. */
export class ClipService implements ClipRequests {
  private readonly options: ClipServiceOptions;
  private readonly sessions = new Map<number, ClipSession>();
  private readonly mutex = new Mutex();
  private clipStore: Promise<ClipStore> | undefined;
  private isClosed = false;

  constructor(options: ClipServiceOptions) {
    this.options = options;
  }

  async list(): Promise<readonly ClipRow[]> {
    const { headers } = await this.openStore();
    return [...headers.values()]
      .sort((a, b) => b.id - a.id)
      .map((header) => ({ ...header, isWaiting: !header.ending && !this.sessions.get(header.id)?.jobId }));
  }

  async read({ id, file }: { id: number; file: string }): Promise<Uint8Array | undefined> {
    return (await this.openStore()).read(id, file);
  }

  /** Returns the clip's number, or throws a `UserError`. */
  start({ minutes, ...details }: ClipPlan): Promise<number> {
    return this.withLock(async (clipStore) => {
      const refusal = this.refusalOf(clipStore, minutes);
      if (refusal) throw new UserError(refusal);
      const header = await clipStore.create({ ...details, startedAt: Date.now() }).catch(({ message }: Error) => {
        throw new UserError(`The clip cannot be written: ${message}.`);
      });
      const session = new ClipSession(this.options, clipStore, header, minutes * 60_000);
      this.sessions.set(header.id, session);
      void session.ended.then(() => this.sessions.delete(header.id));
      if (await session.startTake()) return header.id;
      await session.stop('stopped');
      await clipStore.remove(header.id);
      throw new UserError(`No camera can reach ${titleOf(details.subject)} just now. Try again in a moment.`);
    });
  }

  /** Resolves once the whole clip is written. */
  async stop(id: number): Promise<void> {
    const session = this.sessions.get(id);
    if (!session) throw new UserError(`Clip ${id} is not running.`);
    await session.stop('stopped');
  }

  delete(id: number): Promise<void> {
    return this.withLock(async (clipStore) => {
      if (!clipStore.headers.has(id)) throw new UserError(`There is no clip ${id}.`);
      if (this.sessions.has(id)) throw new UserError(`Clip ${id} is running. Stop it first.`);
      await clipStore.remove(id);
    });
  }

  /** Returns whether the camera should keep recording. False for an unknown job, such as one from before a realm restart. */
  accept(output: CameraOutput): boolean {
    return [...this.sessions.values()].find(({ jobId }) => jobId === output.jobId)?.accept(output) ?? false;
  }

  advance(): void {
    if (this.sessions.size > 0) for (const session of this.sessions.values()) session.advance();
  }

  /** Ends every clip, and resolves once their open chunks are written. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.mutex.allTaken();
    await Promise.all([...this.sessions.values()].map((session) => session.stop('shutdown')));
  }

  private refusalOf(clipStore: ClipStore, minutes: number): string | undefined {
    const { settings } = this.options;
    const [cameras, maxMinutes] = [settings['clips.cameras'], settings['clips.most_minutes']];
    if (this.isClosed) return 'The shard is stopping.';
    if (minutes > maxMinutes) return `A clip can last ${maxMinutes} min, as clips.most_minutes says.`;
    if (this.sessions.size >= cameras) return `No camera is free, as clips.cameras is ${cameras}.`;
    if (clipStore.headers.size >= MAX_CLIPS) return `${MAX_CLIPS} clips are kept, which is the most. Delete some.`;
    if (clipStore.bytes + MIN_FREE_BYTES > settings['clips.most_mb'] * 2 ** 20)
      return 'The clips fill clips.most_mb. Delete some, or raise it.';
    return undefined;
  }

  private withLock<Result>(work: (clipStore: ClipStore) => Promise<Result>): Promise<Result> {
    return this.mutex.take('store', async () => work(await this.openStore()));
  }

  private openStore(): Promise<ClipStore> {
    this.clipStore ??= ClipStore.open(this.options.dataFolder).catch((error: unknown) => {
      this.clipStore = undefined;
      throw error;
    });
    return this.clipStore;
  }
}
