import { closeSync, existsSync, fchmodSync, fstatSync, openSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { serialize } from 'node:v8';
import type { Logger } from 'pino';
import { UserError } from '../base/errors.ts';
import type { Route } from '../contracts/realm.ts';
import type { ScriptChange } from '../contracts/scripts.ts';
import { spotCheck, stateHash } from '../engine/state-hash.ts';
import type { World } from '../engine/world.ts';
import { BinaryWriter } from '../protocols/common/codec/binary.ts';
import type { Journal, TableChange } from '../roles/zone/journal.ts';
import { SETTINGS, type SettingKey } from '../settings/schema.ts';
import { STARTER_CONTENT } from '../tables/load.ts';
import { BLOCK_HEADER_BYTES, checksumOf, EntryType, FORMAT, type Note, SIGNATURE } from './format.ts';
import { SIMULATION_VERSION } from './simulation-version.ts';
import { tableHashesOf } from './table-marks.ts';

/** A recording contains players' chat. */
const OWNER_ONLY = 0o600;

/**
 * Records all of a world's input to a file. Each tick's input is written before the tick runs, so a tick that crashes
 * the process is in the file. If recording fails, it stops and the shard keeps running.
 */
export class Recorder implements Journal {
  private readonly file: string;
  private readonly contentFolders: readonly string[];
  private readonly log: Logger;
  private readonly entries = newBlock();
  private descriptor: number | undefined;
  private bytesWritten = 0;

  constructor(file: string, contentFolders: readonly string[], log: Logger) {
    const folders = contentFolders.map((folder) => resolve(folder));
    this.file = file;
    this.contentFolders = folders.length === 1 && folders[0] === resolve(STARTER_CONTENT) ? [] : folders;
    this.log = log;
    try {
      this.keepEarlierFile();
      this.descriptor = openSync(file, 'w', OWNER_ONLY);
      // The mode passed to `openSync` does not apply to an empty file that already existed.
      const opened = fstatSync(this.descriptor);
      if (opened.isFile() && opened.uid === process.getuid?.()) fchmodSync(this.descriptor, OWNER_ONLY);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new UserError(`cannot record to ${file} (${code}); give --record a file that you can write`);
    }
  }

  command(command: Parameters<Journal['command']>[0]): void {
    // A replay needs only to know that there was a key.
    const masked = (route: Route): Route => (route.reconnectKey ? { ...route, reconnectKey: 1 } : route);
    if (command.kind === 'admit')
      this.note({ ...command, admission: { ...command.admission, route: masked(command.admission.route) } });
    else this.note(command.kind === 'takeOver' ? { ...command, route: masked(command.route) } : command);
  }

  packet(playerId: number, bytes: Uint8Array): void {
    if (this.descriptor === undefined) return;
    beginEntry(this.entries, EntryType.packet, 4 + bytes.length)
      .u32(playerId)
      .raw(bytes);
  }

  scripts(changes: readonly ScriptChange[]): void {
    this.note({ kind: 'scripts', changes });
  }

  tables({ patch, settings }: TableChange): void {
    // Before the first tick, the opening will have them.
    if (this.descriptor !== undefined && this.bytesWritten > 0)
      this.note({ kind: 'tables', change: serialize({ patch, settings }).toString('base64') });
  }

  scriptTimedOut(name: string, actionsDone: number): void {
    this.note({ kind: 'scriptTimedOut', name, actionsDone });
  }

  beforeTick(world: World): void {
    if (this.descriptor === undefined) return;
    if (this.bytesWritten === 0) this.open(world);
    beginEntry(this.entries, EntryType.tick, 4).u32(spotCheck(world));
    if (this.bytesWritten + this.entries.length > world.settings['limits.recording_mb'] * 2 ** 20) {
      this.giveUp('it has reached limits.recording_mb');
    }
    this.writeBlock(this.entries);
  }

  /** Call it after the last tick. */
  finish(world: World): void {
    if (this.descriptor === undefined) return;
    const ending = { kind: 'end', stateHash: stateHash(world) } as const;
    this.note(ending);
    this.writeBlock(this.entries);
    if (this.close()) this.log.info({ file: this.file, ticks: world.tick, stateHash: ending.stateHash }, 'recorded');
  }

  /** Renames an existing recording, so that a restart with the same flags keeps the evidence of why the shard stopped. */
  private keepEarlierFile(): void {
    const earlier = statSync(this.file, { throwIfNoEntry: false });
    if (!earlier?.isFile() || earlier.size === 0) return;
    let number = 1;
    while (existsSync(`${this.file}.${number}`)) number++;
    renameSync(this.file, `${this.file}.${number}`);
    this.log.info({ file: `${this.file}.${number}` }, 'the earlier recording is kept');
  }

  private open({ content, epoch, savedStates, settings, unixMsAtZero }: World): void {
    const kept = Object.fromEntries(Object.entries(settings).filter(([key]) => !SETTINGS[key as SettingKey].isSecret));
    const { contentFolders } = this;
    const block = newBlock();
    const at = new Date().toISOString();
    const [simulation, tables] = [SIMULATION_VERSION, tableHashesOf(content)];
    const start = { at, epoch, unixMsAtZero, savedStates: [...savedStates] };
    this.note({ kind: 'opening', ...start, simulation, settings: kept, contentFolders, tables }, block);
    this.write(Buffer.from(`${SIGNATURE}${FORMAT}\n`));
    this.writeBlock(block);
  }

  private note(note: Note, block = this.entries): void {
    if (this.descriptor === undefined) return;
    const json = Buffer.from(JSON.stringify(note));
    beginEntry(block, EntryType.note, json.length).raw(json);
  }

  private writeBlock(block: BinaryWriter): void {
    const length = block.length - BLOCK_HEADER_BYTES;
    block.view.setUint32(0, length, true);
    block.view.setInt32(4, ~length, true);
    block.view.setUint32(8, checksumOf(block.bytes.subarray(BLOCK_HEADER_BYTES, block.length)), true);
    this.write(block.bytes.subarray(0, block.length));
    block.length = BLOCK_HEADER_BYTES;
  }

  private write(bytes: Uint8Array): void {
    if (this.descriptor === undefined) return;
    try {
      writeFileSync(this.descriptor, bytes);
      this.bytesWritten += bytes.length;
    } catch (error) {
      this.giveUp((error as Error).message);
    }
  }

  private giveUp(cause: string): void {
    if (this.close()) this.log.error({ file: this.file, cause }, 'recording has stopped; it replays up to here');
  }

  /** Returns false if it was closed already. */
  private close(): boolean {
    if (this.descriptor === undefined) return false;
    closeSync(this.descriptor);
    this.descriptor = undefined;
    return true;
  }
}

/** `writeBlock` fills in the header. */
const newBlock = (): BinaryWriter => new BinaryWriter().zeros(BLOCK_HEADER_BYTES);

const beginEntry = (block: BinaryWriter, type: number, length: number): BinaryWriter => block.u8(type).u32(length);
