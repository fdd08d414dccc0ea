// Checks the B+trees of an lmdb file by plain reads. lmdb reads past a wrong page header or free list without noticing,
// and then overwrites live pages or crashes at some later write. The layout is that of mdb.c in a 64-bit process.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { endianness } from 'node:os';
import { DamageError } from './faults.ts';

const PAGE = { number: 0, transaction: 8, flags: 18, lower: 20, upper: 22, overflowCount: 20, headerBytes: 24 };
/** `known` also covers page kinds that a store never uses, and those that exist only in memory. */
const FLAGS = { branch: 1, leaf: 2, overflow: 4, known: 0xc06f };
const NODE = { flags: 4, keyBytes: 6, headerBytes: 8, isOverflow: 1, isTree: 2, overflowBytes: 24 };
const TREE = { flags: 4, depth: 6, entries: 32, root: 40, bytes: 48 };
const META = { pageBytes: 48, freeTree: 48, mainTree: 96, lastPage: 144, transaction: 152, bytes: 160 };
/** Reversed, duplicate and integer keys. Only the free list has any of them. */
const KEY_FLAGS = 0x7e;
const MAX_DEPTH = 32;
/** Only pages that one transaction both took and freed can lie past the end of the file. */
const MAX_UNWRITTEN_BYTES = 2 ** 30;
const [USED, FREE] = [1, 2];

type OnRecord = (key: Buffer, read: () => Buffer, flags: number) => void;

/** Throws a `DamageError` on damage. The caller must hold a read transaction. `isWanted` selects databases by name. */
export function checkPages(file: string, isWanted: (name: string) => boolean): void {
  withCheck(file, (check) => check.run(isWanted));
}

/** Checks only what lmdb reads on opening, where a wrong size would be reported as a lack of memory. */
export function checkHeader(file: string): void {
  withCheck(file, () => {});
}

function withCheck(file: string, work: (check: PageCheck) => void): void {
  if (!process.arch.endsWith('64') || endianness() !== 'LE') return;
  const descriptor = openSync(file, 'r');
  try {
    work(new PageCheck(file, descriptor));
  } finally {
    closeSync(descriptor);
  }
}

const wordAt = (bytes: Buffer, offset: number): number =>
  bytes.readInt32LE(offset + 4) * 2 ** 32 + bytes.readUInt32LE(offset);

class PageCheck {
  private readonly file: string;
  private readonly descriptor: number;
  private readonly pageBytes: number;
  private readonly meta: Buffer;
  private readonly lastPage: number;
  /** `USED`, `FREE` or 0, by page number. A healthy file can end before its last page, if that page is free. */
  private readonly uses: Uint8Array;

  constructor(file: string, descriptor: number) {
    this.file = file;
    this.descriptor = descriptor;
    this.pageBytes = this.read(0, META.bytes).readUInt32LE(META.pageBytes);
    this.expect(this.pageBytes >= META.bytes && Number.isInteger(Math.log2(this.pageBytes)), 'its header is wrong');
    this.meta = this.readLatestMeta();
    this.lastPage = wordAt(this.meta, META.lastPage);
    const { size } = fstatSync(descriptor);
    this.expect(this.lastPage > 0 && this.lastPage * this.pageBytes < size + MAX_UNWRITTEN_BYTES, 'it is cut short');
    this.uses = new Uint8Array(Math.floor(size / this.pageBytes));
  }

  run(isWanted: (name: string) => boolean): void {
    this.checkTree(this.meta.subarray(META.mainTree), (key, read, flags) => {
      this.expect(flags === NODE.isTree && read().length === TREE.bytes, 'its list of databases is wrong');
      if (!isWanted(key.toString())) return;
      this.checkTree(read(), (_key, _read, own) => this.expect(own !== NODE.isTree, 'a record has wrong flags'));
    });
    this.checkTree(this.meta.subarray(META.freeTree), (_, read) => this.checkFreeList(read()), true);
  }

  /** Commits alternate between the two meta pages, and one may be in progress, so read until they are stable. */
  private readLatestMeta(): Buffer {
    const readBoth = (): Buffer[] => [0, this.pageBytes].map((position) => this.read(position, META.bytes));
    let [metas, again] = [readBoth(), readBoth()];
    while (!Buffer.concat(metas).equals(Buffer.concat(again))) [metas, again] = [again, readBoth()];
    const [even, odd] = metas.map((meta) => wordAt(meta, META.transaction));
    // In a compacted copy, the first meta page has transaction 0.
    this.expect(
      even === 0 || (Math.abs(even - odd) === 1 && even % 2 === 0),
      'its last two commits do not follow each other',
    );
    return metas[odd > even ? 1 : 0];
  }

  private checkTree(tree: Buffer, onRecord: OnRecord, isFreeList = false): void {
    const [root, depth] = [wordAt(tree, TREE.root), tree.readUInt16LE(TREE.depth)];
    const hasOwnKeys = !isFreeList && (tree.readUInt16LE(TREE.flags) & KEY_FLAGS) !== 0;
    this.expect(!hasOwnKeys && depth < MAX_DEPTH, 'a database has a wrong header');
    const compare = (a: Buffer, b: Buffer): number => (isFreeList ? wordAt(a, 0) - wordAt(b, 0) : a.compare(b));
    let [entries, wasRecord] = [0, false];
    let previous: Buffer | undefined;

    const visit = (number: number, levelsBelow: number): void => {
      const isLeaf = levelsBelow === 0;
      const page = this.takePage(number, isLeaf ? FLAGS.leaf : FLAGS.branch);
      for (const [index, node] of this.nodesOf(page, number, isLeaf).entries()) {
        const keyEnd = node + NODE.headerBytes + page.readUInt16LE(node + NODE.keyBytes);
        const key = page.subarray(node + NODE.headerBytes, keyEnd);
        // A branch's first key is unused. Its others are at most the first record below them.
        if (isLeaf || index > 0) {
          const isInOrder = !previous || compare(key, previous) >= (wasRecord ? 1 : 0);
          this.expect(isInOrder, 'it has keys out of order');
          [previous, wasRecord] = [key, isLeaf];
        }
        if (isLeaf) {
          entries++;
          const flags = page.readUInt16LE(node + NODE.flags);
          onRecord(key, this.readerOf(page, keyEnd, page.readUInt32LE(node), flags), flags);
        } else visit(page.readUIntLE(node, 6), levelsBelow - 1);
      }
    };
    if (root !== -1) visit(root, depth - 1);
    this.expect(entries === wordAt(tree, TREE.entries), 'a database has lost or gained records');
  }

  /** The offsets of a page's nodes. They must fill its end with no gap, which exposes a wrong length. */
  private nodesOf(page: Buffer, number: number, isLeaf: boolean): number[] {
    const [lower, upper] = [page.readUInt16LE(PAGE.lower), page.readUInt16LE(PAGE.upper)];
    const fault = `page ${number} has a record of the wrong length`;
    this.expect(lower > 0 && lower % 2 === 0 && lower <= upper && PAGE.headerBytes + upper < page.length, fault);
    const nodes: number[] = [];
    for (let at = 0; at < lower; at += 2) nodes.push(PAGE.headerBytes + page.readUInt16LE(PAGE.headerBytes + at));
    let end = PAGE.headerBytes + upper;
    for (const node of Uint32Array.from(nodes).sort()) {
      this.expect(node === end && node + NODE.headerBytes <= page.length, fault);
      const flags = isLeaf ? page.readUInt16LE(node + NODE.flags) : 0;
      this.expect(flags <= NODE.isTree, fault);
      const valueBytes = flags === NODE.isOverflow ? NODE.overflowBytes : page.readUInt32LE(node);
      end += NODE.headerBytes + page.readUInt16LE(node + NODE.keyBytes) + (isLeaf ? valueBytes : 0);
      end += end % 2;
    }
    this.expect(end === page.length, fault);
    return nodes;
  }

  /** Returns a function that reads a record's value. A large value is on overflow pages, which are checked here. */
  private readerOf(page: Buffer, offset: number, bytes: number, flags: number): () => Buffer {
    if (flags !== NODE.isOverflow) return () => page.subarray(offset, offset + bytes);
    const [first, transaction, count] = [0, 8, 16].map((field) => wordAt(page, offset + field));
    const isValid =
      this.takePage(first, FLAGS.overflow).readUInt32LE(PAGE.overflowCount) === count &&
      PAGE.headerBytes + bytes <= count * this.pageBytes &&
      this.isCommitted(transaction);
    this.expect(isValid, `page ${first} has a record of the wrong length`);
    for (let number = first + 1; number < first + count; number++) this.use(number);
    return () => this.read(first * this.pageBytes + PAGE.headerBytes, bytes);
  }

  /** A count, and then that many words: a page, nothing (0), or minus the length of a run that starts at the next word. */
  private checkFreeList(list: Buffer): void {
    const fault = 'its list of free pages is wrong';
    const count = wordAt(list, 0);
    this.expect(count >= 0 && (count + 1) * 8 <= list.length, fault);
    for (let index = 1; index <= count; index++) {
      const word = wordAt(list, index * 8);
      if (word === 0 || (word < 0 && index === count)) continue;
      const [first, length] = word > 0 ? [word, 1] : [wordAt(list, ++index * 8), -word];
      this.expect(first > 1 && first + length - 1 <= this.lastPage, fault);
      const uses = this.uses.subarray(first, first + length);
      this.expect(!uses.includes(USED), fault);
      uses.fill(FREE);
    }
  }

  private takePage(number: number, flags: number): Buffer {
    this.use(number);
    const page = this.read(number * this.pageBytes, this.pageBytes);
    const isValid =
      wordAt(page, PAGE.number) === number &&
      (page.readUInt16LE(PAGE.flags) & FLAGS.known) === flags &&
      this.isCommitted(wordAt(page, PAGE.transaction));
    this.expect(isValid, `page ${number} has a wrong header`);
    return page;
  }

  /** lmdb would overwrite in place a page that claims a later transaction. */
  private isCommitted(transaction: number): boolean {
    return transaction >= 0 && transaction <= wordAt(this.meta, META.transaction);
  }

  private use(number: number): void {
    this.expect(number > 1 && number <= this.lastPage, `it has no page ${number}`);
    this.expect(number < this.uses.length, 'it is cut short');
    this.expect(this.uses[number] === 0, `page ${number} has two uses`);
    this.uses[number] = USED;
  }

  private read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    this.expect(readSync(this.descriptor, bytes, 0, length, position) === length, 'it is cut short');
    return bytes;
  }

  private expect(holds: boolean, fault: string): void {
    if (!holds) throw new DamageError(this.file, fault);
  }
}
