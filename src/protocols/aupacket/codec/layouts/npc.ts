import { type Field, layout, packetLayout, type Values } from '../codec.ts';
import { i8, i16, i32, i64, mini } from '../fields.ts';
import { withTwin } from '../twins.ts';

export const EventKind = { scenery: 1, character: 3 } as const;
const SKILL_MASTER = 25;

export const eventRef = layout('eventRef', 1, { kind: i8, sourceId: i32, eventId: i32, function: i32 });

const plainData = mini(layout('eventData', 1, { value: i32 }));
const skillMasterData = mini(layout('skillMasterData', 1, { race: i8, class: i8 }));

type EventData = { value?: number; race?: number; class?: number };

function byFunction(plain: Field<EventData>, skillMaster: Field<EventData>): Field<EventData> {
  const dataOf = ({ event }: { event?: Values<typeof eventRef> }): Field<EventData> =>
    event?.function === SKILL_MASTER ? skillMaster : plain;
  const field: Field<EventData> = {
    read: (input, siblings) => dataOf(siblings).read(input, siblings),
    write: (out, value, siblings) => dataOf(siblings).write(out, value, siblings),
  };
  return withTwin(field, (twins) => byFunction(twins.field(plain), twins.field(skillMaster)));
}

const eventData = byFunction(plainData, skillMasterData);

export const npcEvent = packetLayout('npcEvent', 0x3c, 1, { event: mini(eventRef), data: eventData });

export const DialogOp = { request: 0, granted: 1 } as const;

export const dialog = packetLayout('dialog', 0x37, 1, { op: i8, event: mini(eventRef), cid: i32 });

export const ShopOp = { entry: 0, endOfList: 1, buy: 2, sell: 3 } as const;
export const ShopResult = {
  sold: 0,
  tooMuchGold: 1,
  bought: 2,
  notEnoughGold: 3,
  noRoom: 4,
  unknownItem: 5,
  badCount: 6,
} as const;
export const SHOP_COLUMNS = 4;

const shopDetail = layout('shopDetail', 2, {
  tid: i32,
  price: i32,
  count: i32,
  status: i16,
  bag: i16,
  row: i16,
  column: i16,
  extra1: i32,
  extra2: i32,
  extra3: i32,
});

/** From the client, op 0 asks for the list. */
export const shop = packetLayout('shop', 0x32, 2, {
  event: mini(eventRef),
  op: i8,
  cid: i32,
  iid: i32,
  detail: mini(shopDetail),
  timestamp: i64,
  result: i32,
  bag: i8,
  row: i8,
  column: i8,
});
