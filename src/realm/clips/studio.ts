import { type ClipRequests, type ClipRow, type Footage, type Subject, titleOf } from '../../messages/clips.ts';
import { UserError } from '../../messages/errors.ts';
import { Turns } from '../turns.ts';
import { Shelf } from './shelf.ts';
import { Shoot, type ShootOptions } from './shoot.ts';

const MOST_CLIPS = 500;
/** A clip with less would end at once. */
const LEAST_ROOM_BYTES = 2 ** 16;

export interface StudioOptions extends ShootOptions {
  readonly dataFolder: string;
}

export interface ClipPlan {
  readonly subject: Subject;
  readonly radius: number;
  readonly minutes: number;
  readonly by: string;
}

/** The realm's clips, running and kept. It leaves the disk alone until it is first asked something. */
export class Studio implements ClipRequests {
  private readonly options: StudioOptions;
  private readonly shoots = new Map<number, Shoot>();
  private readonly turns = new Turns();
  private shelf: Promise<Shelf> | undefined;
  private isClosed = false;

  constructor(options: StudioOptions) {
    this.options = options;
  }

  async list(): Promise<readonly ClipRow[]> {
    const { headers } = await this.openShelf();
    return [...headers.values()]
      .sort((a, b) => b.id - a.id)
      .map((header) => ({ ...header, isWaiting: !header.ending && !this.shoots.get(header.id)?.take }));
  }

  async read({ id, file }: { id: number; file: string }): Promise<Uint8Array | undefined> {
    return (await this.openShelf()).read(id, file);
  }

  /** Gives the clip's number, or throws a `UserError`. */
  start({ minutes, ...facts }: ClipPlan): Promise<number> {
    return this.inTurn(async (shelf) => {
      const refusal = this.refusalOf(shelf, minutes);
      if (refusal) throw new UserError(refusal);
      const header = await shelf.create({ ...facts, startedAt: Date.now() }).catch(({ message }: Error) => {
        throw new UserError(`The clip cannot be written: ${message}.`);
      });
      const shoot = new Shoot(this.options, shelf, header, minutes * 60_000);
      this.shoots.set(header.id, shoot);
      void shoot.ended.then(() => this.shoots.delete(header.id));
      if (await shoot.roll()) return header.id;
      await shoot.stop('stopped');
      await shelf.remove(header.id);
      throw new UserError(`No camera can reach ${titleOf(facts.subject)} just now. Try again in a moment.`);
    });
  }

  /** Resolves once all of it is written. */
  async stop(id: number): Promise<void> {
    const shoot = this.shoots.get(id);
    if (!shoot) throw new UserError(`Clip ${id} is not running.`);
    await shoot.stop('stopped');
  }

  delete(id: number): Promise<void> {
    return this.inTurn(async (shelf) => {
      if (!shelf.headers.has(id)) throw new UserError(`There is no clip ${id}.`);
      if (this.shoots.has(id)) throw new UserError(`Clip ${id} is running. Stop it first.`);
      await shelf.remove(id);
    });
  }

  /** Gives whether more is wanted, which it is not from the camera of an earlier realm. */
  accept(footage: Footage): boolean {
    return [...this.shoots.values()].find(({ take }) => take === footage.take)?.accept(footage) ?? false;
  }

  advance(): void {
    if (this.shoots.size > 0) for (const shoot of this.shoots.values()) shoot.advance();
  }

  /** Ends every clip, and resolves once their open chunks are written. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.turns.allTaken();
    await Promise.all([...this.shoots.values()].map((shoot) => shoot.stop('shutdown')));
  }

  private refusalOf(shelf: Shelf, minutes: number): string | undefined {
    const { settings } = this.options;
    const [cameras, mostMinutes] = [settings['clips.cameras'], settings['clips.most_minutes']];
    if (this.isClosed) return 'The shard is stopping.';
    if (minutes > mostMinutes) return `A clip can last ${mostMinutes} min, as clips.most_minutes says.`;
    if (this.shoots.size >= cameras) return `No camera is free, as clips.cameras is ${cameras}.`;
    if (shelf.headers.size >= MOST_CLIPS) return `${MOST_CLIPS} clips are kept, which is the most. Delete some.`;
    if (shelf.bytes + LEAST_ROOM_BYTES > settings['clips.most_mb'] * 2 ** 20)
      return 'The clips fill clips.most_mb. Delete some, or raise it.';
    return undefined;
  }

  private inTurn<Result>(work: (shelf: Shelf) => Promise<Result>): Promise<Result> {
    return this.turns.take('shelf', async () => work(await this.openShelf()));
  }

  private openShelf(): Promise<Shelf> {
    this.shelf ??= Shelf.open(this.options.dataFolder).catch((error: unknown) => {
      this.shelf = undefined;
      throw error;
    });
    return this.shelf;
  }
}
