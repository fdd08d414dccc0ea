// Every known layout, for tools. The shard uses packets.ts, so that it never parses a type that it does not handle.
import { type AnyLayout, AnyPacketCodec, anyPackets } from './any-packet.ts';
import { type Field, packetLayout } from './codec.ts';
import { differencesWith, FIRST_FOREIGN_TYPE } from './dialect-32.ts';
import { bytes, i32, u32 } from './fields.ts';
import { FORMAT_32, FORMAT_64 } from './formats.ts';
import { POSITIONAL_LAYOUTS } from './layouts/positional.ts';
import { systemMessage } from './layouts/system-message.ts';
import { title } from './layouts/title.ts';
import { view } from './layouts/view.ts';
import { LAYOUTS } from './packets.ts';
import { Twins } from './twins.ts';

/** A view's blocks of packets may hold any type, where the shard's own layout has only those that it sends. */
function layoutsWith(packetBlock: Field<unknown>): AnyLayout[] {
  const blocks = { events: packetBlock, items: packetBlock, converts: packetBlock, skills: packetBlock };
  const named = {
    ...LAYOUTS,
    systemMessage,
    view: packetLayout(view.name, view.type, 2, { ...view.fields, ...blocks }),
  };
  return Object.values(named);
}

// The blocks of a view inside a view stay raw bytes, so no packet can nest without end.
function nestedOnce(codecWith: (packetBlock: Field<unknown>) => AnyPacketCodec): AnyPacketCodec {
  return codecWith(anyPackets(codecWith(bytes)));
}

/** `inspect` prints a positional layout's fields by number, even where the shard has names for them. */
const isNamed = ({ type }: AnyLayout): boolean => POSITIONAL_LAYOUTS.every((layout) => layout.type !== type);

export const CATALOGUE = nestedOnce(
  (block) => new AnyPacketCodec([...layoutsWith(block).filter(isNamed), title, ...POSITIONAL_LAYOUTS], FORMAT_64),
);

const twins = new Twins(differencesWith({ signed: i32, unsigned: u32, single: i32 }));

/** Titles and positional layouts are known from the 64-bit client alone. Each value has the type that is on the wire. */
export const CATALOGUE_32 = nestedOnce((block) => {
  const known = layoutsWith(block).filter(({ type }) => type < FIRST_FOREIGN_TYPE);
  return new AnyPacketCodec(
    known.map((layout) => twins.layout(layout)),
    FORMAT_32,
  );
});
