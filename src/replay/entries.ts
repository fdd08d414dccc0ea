import { MalformedError } from '../base/errors.ts';
import { Dialect } from '../contracts/dialects.ts';
import { decodePacket } from '../protocols/aupacket/codec/packets.ts';
import { BinaryReader } from '../protocols/common/codec/binary.ts';
import { SETTINGS } from '../settings/schema.ts';
import { type Entry, EntryType, type Opening } from './format.ts';
import { parseNote } from './notes.ts';

/** Reads the blocks of one recording, in order, and refuses what no shard would have written. */
export class EntryParser {
  /** How many player entities the world reserves, for those present and those who left in this tick. */
  private room: number | undefined;
  /** The dialect of each present player, by id. */
  private readonly present = new Map<number, number>();
  private leavers = 0;

  /** Throws a `MalformedError`. */
  parse(block: Uint8Array): Entry[] {
    const entries: Entry[] = [];
    for (const input = new BinaryReader(block); input.left > 0; ) {
      const type = input.u8();
      const entry = entryOf(type, input.takeBytes(input.u32()));
      this.follow(entry);
      entries.push(entry);
    }
    return entries;
  }

  private follow(entry: Entry): void {
    if (entry.kind === 'opening') this.open(entry);
    else if (this.room === undefined) throw new MalformedError('it has no opening');
    else if (entry.kind === 'tick') this.leavers = 0;
    // A shard records only packets that it could decode. Only AuPacket can be checked here, as other dialects need a
    // world.
    else if (entry.kind === 'packet' && this.present.get(entry.playerId) === Dialect.aupacket)
      decodePacket(entry.bytes);
    else if (entry.kind === 'leave' && this.present.delete(entry.playerId)) this.leavers++;
    else if (entry.kind === 'takeOver' && this.present.has(entry.playerId))
      this.present.set(entry.playerId, entry.route.dialect);
    else if (entry.kind === 'admit') {
      const { id } = entry.admission.profile;
      if (this.present.has(id)) throw new MalformedError(`character ${id} enters twice`);
      this.present.set(id, entry.admission.route.dialect);
      if (this.present.size + this.leavers > this.room) throw new MalformedError('more enter than its limits.players');
    }
  }

  private open({ settings }: Opening): void {
    if (this.room !== undefined) throw new MalformedError('it opens twice');
    const { schema, fallback } = SETTINGS['limits.players'];
    this.room = 2 * (schema.safeParse(settings['limits.players']).data ?? fallback);
  }
}

function entryOf(type: number, content: Uint8Array): Entry {
  if (type === EntryType.note) return parseNote(new TextDecoder().decode(content));
  const input = new BinaryReader(content);
  if (type === EntryType.tick) return { kind: 'tick', spotCheck: input.u32() };
  if (type !== EntryType.packet) throw new MalformedError(`no entry has type ${type}`);
  return { kind: 'packet', playerId: input.u32(), bytes: input.rest() };
}
