// Every known layout, for tools. The shard uses packets.ts, so that it never parses a type that it does not handle.
import { type AnyLayout, AnyPacketCodec, anyPackets } from './any-packet.ts';
import { type Field, packetLayout } from './codec.ts';
import { bytes } from './fields.ts';
import { POSITIONAL_LAYOUTS } from './layouts/positional.ts';
import { quest, questEvent } from './layouts/quest.ts';
import { skill, skillMaster } from './layouts/skill.ts';
import { systemMessage } from './layouts/system-message.ts';
import { teleport } from './layouts/teleport.ts';
import { title } from './layouts/title.ts';
import { view } from './layouts/view.ts';
import { LAYOUTS } from './packets.ts';

/** A view's blocks of packets may hold any type, where the shard's own layout has only those that it sends. */
function layoutsWith(packetBlock: Field<unknown>): AnyLayout[] {
  const blocks = { events: packetBlock, items: packetBlock, converts: packetBlock, skills: packetBlock };
  const named = {
    ...LAYOUTS,
    quest,
    questEvent,
    skill,
    skillMaster,
    systemMessage,
    teleport,
    title,
    view: packetLayout(view.name, view.type, 2, { ...view.fields, ...blocks }),
  };
  return [...Object.values(named), ...POSITIONAL_LAYOUTS];
}

// The blocks of a view inside a view stay raw bytes, so no packet can nest without end.
const nested = new AnyPacketCodec(layoutsWith(bytes));

export const CATALOGUE = new AnyPacketCodec(layoutsWith(anyPackets(nested)));
