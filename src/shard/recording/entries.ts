import { MalformedError } from '../../messages/errors.ts';
import { decodePacket } from '../../protocol/aupacket/packets.ts';
import { ByteReader } from '../../protocol/common/bytes.ts';
import { type Entry, EntryType } from './format.ts';
import { parseNote } from './notes.ts';

const takeUint32 = (input: ByteReader): number => input.view.getUint32(input.take(4), true);

/** Reads the blocks of one recording, in order, and refuses what no shard would have written. */
export class EntryParser {
  private hasOpened = false;
  private mostPlayers = Number.POSITIVE_INFINITY;
  private readonly present = new Set<number>();

  /** Throws a `MalformedError`. */
  parse(block: Uint8Array): Entry[] {
    const entries: Entry[] = [];
    for (const input = new ByteReader(block); input.offset < input.end; ) {
      const type = block[input.take(1)];
      const entry = entryOf(type, input.takeBytes(takeUint32(input)));
      this.follow(entry);
      entries.push(entry);
    }
    return entries;
  }

  private follow(entry: Entry): void {
    if (entry.kind === 'opening') {
      if (this.hasOpened) throw new MalformedError('it opens twice');
      this.hasOpened = true;
      const limit = entry.settings['limits.players'];
      if (typeof limit === 'number') this.mostPlayers = limit;
    } else if (!this.hasOpened) throw new MalformedError('it has no opening');
    else if (entry.kind === 'leave') this.present.delete(entry.playerId);
    else if (entry.kind === 'admit') {
      const { id } = entry.admission.profile;
      if (this.present.has(id)) throw new MalformedError(`character ${id} enters twice`);
      if (this.present.add(id).size > this.mostPlayers) throw new MalformedError('more enter than its limits.players');
    }
  }
}

function entryOf(type: number, content: Uint8Array): Entry {
  if (type === EntryType.note) return parseNote(new TextDecoder().decode(content));
  const input = new ByteReader(content);
  if (type === EntryType.tick) return { kind: 'tick', spotCheck: takeUint32(input) };
  if (type !== EntryType.packet) throw new MalformedError(`no entry has type ${type}`);
  const [playerId, bytes] = [takeUint32(input), content.subarray(input.offset)];
  // A shard records only the packets that it could decode.
  decodePacket(bytes);
  return { kind: 'packet', playerId, bytes };
}
