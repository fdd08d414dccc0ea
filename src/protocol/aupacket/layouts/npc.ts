import { type Field, layout, packetLayout, type Values } from '../codec.ts';
import { i8, i32, mini } from '../fields.ts';

export const EventKind = { character: 3 } as const;
const SKILL_MASTER = 25;

const eventRef = layout('eventRef', 1, { kind: i8, sourceId: i32, eventId: i32, function: i32 });

const plainData = mini(layout('eventData', 1, { value: i32 }));
const skillMasterData = mini(layout('skillMasterData', 1, { race: i8, class: i8 }));

type EventData = { value?: number; race?: number; class?: number };

const dataOf = ({ event }: { event?: Values<typeof eventRef> }): Field<EventData> =>
  event?.function === SKILL_MASTER ? skillMasterData : plainData;

const eventData: Field<EventData> = {
  read: (input, siblings) => dataOf(siblings).read(input, siblings),
  write: (out, value, siblings) => dataOf(siblings).write(out, value, siblings),
};

export const npcEvent = packetLayout('npcEvent', 0x3c, 1, { event: mini(eventRef), data: eventData });

export const DialogOp = { request: 0, granted: 1 } as const;

export const dialog = packetLayout('dialog', 0x37, 1, { op: i8, event: mini(eventRef), cid: i32 });
