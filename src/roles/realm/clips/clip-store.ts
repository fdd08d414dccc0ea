// Clips on disk: one numbered folder each, written so that it is readable after a crash at any moment.
import { appendFile, mkdir, readdir, readFile, rename, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CLIP_FORMAT, type ClipHeader, HEADER_FILE, INDEX_FILE } from '../../../contracts/clips.ts';
import { clipHeaderSchema } from '../../../contracts/schemas/clips.ts';

/** Disk space reserved for the character store, whose saves matter more. */
const SPARE_DISK_MB = 256;
/** Keeps the number of a deleted clip from being used again. */
const LAST_ID_FILE = 'last-id';
const ID = /^[1-9]\d{0,8}$/;
const SEGMENT_FILE = /^(chunk|keyframe)-\d{4}\.bin$/;

const EMPTY = { format: CLIP_FORMAT, durationMs: 0, bytes: 0, isCrowded: false } as const;

export interface SegmentFile {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** The segment's line in the index file. */
  readonly line: string;
}

const serialise = (header: ClipHeader): string => `${JSON.stringify(header, undefined, 2)}\n`;

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
  return undefined;
}

export class ClipStore {
  readonly headers = new Map<number, ClipHeader>();
  /** Accepted from cameras, and not yet written. */
  pendingBytes = 0;
  private readonly folder: string;
  private lastId = 0;

  private constructor(folder: string) {
    this.folder = folder;
  }

  /** Loads all headers. One without an ending is marked `crash`, as it was recording when the realm died. */
  static async open(dataFolder: string): Promise<ClipStore> {
    const clipStore = new ClipStore(join(dataFolder, 'clips'));
    const lastId = await readFile(join(clipStore.folder, LAST_ID_FILE), 'utf8').catch(unlessMissing);
    clipStore.lastId = ID.test(lastId ?? '') ? Number(lastId) : 0;
    const names = (await readdir(clipStore.folder).catch(unlessMissing)) ?? [];
    for (const id of names.filter((name) => ID.test(name)).map(Number)) {
      clipStore.headers.set(id, await clipStore.loadHeader(id));
      clipStore.lastId = Math.max(clipStore.lastId, id);
    }
    return clipStore;
  }

  get bytes(): number {
    return [...this.headers.values()].reduce((sum, { bytes }) => sum + bytes, this.pendingBytes);
  }

  async create(details: Pick<ClipHeader, 'subject' | 'radius' | 'by' | 'startedAt'>): Promise<ClipHeader> {
    await mkdir(this.folder, { recursive: true });
    await this.checkRoom();
    const header = { ...EMPTY, id: ++this.lastId, ...details };
    await writeFile(join(this.folder, LAST_ID_FILE), `${header.id}`);
    await mkdir(this.pathOf(header.id));
    await this.update(header);
    return header;
  }

  /** Writes the segment before its index line, so that the index never lists a partial file. */
  async append(id: number, { file, bytes, line }: SegmentFile): Promise<void> {
    await this.checkRoom();
    await writeFile(this.pathOf(id, file), bytes, { flush: true });
    await appendFile(this.pathOf(id, INDEX_FILE), line);
  }

  /** Updates the header in memory even if the write fails. */
  async update(header: ClipHeader): Promise<void> {
    const path = this.pathOf(header.id, HEADER_FILE);
    try {
      await writeFile(`${path}.new`, serialise(header), { flush: true });
      await rename(`${path}.new`, path);
    } finally {
      this.headers.set(header.id, header);
    }
  }

  async read(id: number, file: string): Promise<Uint8Array | undefined> {
    const header = this.headers.get(id);
    // The file of a clip that a crash cut short has no ending, and would read as still running.
    if (file === HEADER_FILE && header?.ending === 'crash') return Buffer.from(serialise(header));
    const isOwn = file === HEADER_FILE || file === INDEX_FILE || SEGMENT_FILE.test(file);
    return isOwn && header ? readFile(this.pathOf(id, file)).catch(unlessMissing) : undefined;
  }

  async remove(id: number): Promise<void> {
    await rm(this.pathOf(id), { recursive: true, force: true });
    this.headers.delete(id);
  }

  private pathOf(id: number, file = ''): string {
    return join(this.folder, `${id}`, file);
  }

  private async checkRoom(): Promise<void> {
    const { bavail, bsize } = await statfs(this.folder);
    if (bavail * bsize < SPARE_DISK_MB * 2 ** 20) throw new Error(`the disk has under ${SPARE_DISK_MB} MB free`);
  }

  /** A clip with a damaged header is still listed, so that it can be deleted. */
  private async loadHeader(id: number): Promise<ClipHeader> {
    try {
      return { ...clipHeaderSchema.parse(JSON.parse(await readFile(this.pathOf(id, HEADER_FILE), 'utf8'))), id };
    } catch {
      const subject = { kind: 'player', id: 0, name: '?' } as const;
      return { ...EMPTY, id, subject, radius: 0, by: '', startedAt: 0, ending: 'damaged' };
    }
  }
}
