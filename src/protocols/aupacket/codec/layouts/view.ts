import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i16, i32, mini, miniList, packets, text, u16, u64, vec3 } from '../fields.ts';
import { factors } from './factors.ts';
import { item, optionFields } from './item.ts';
import { npcEvent } from './npc.ts';
import { skill } from './skill.ts';

export const ViewOp = { character: 1, inventory: 2 } as const;

const characterView = layout('characterView', 4, {
  cid: i32,
  tid: i32,
  name: text,
  actionStatus: i8,
  isNew: i8,
  factors: mini(factors),
  moveFlags: i8,
  direction: i8,
  position: vec3,
  destination: vec3,
  followCid: i32,
  followDistance: u16,
  turnX: i16,
  turnY: i16,
  specialStatus: u64,
  formFlags: i8,
  face: i8,
  hair: i8,
  viewOptions: i8,
  eventFlags: u16,
  criminalStatus: i8,
  wanted: i32,
  nickname: fixedText(16),
  showOnMap: i32,
  showOnMinimap: i32,
  extra: i32,
});

export const itemView = layout('itemView', 4, {
  iid: i32,
  tid: i32,
  count: i16,
  reinforcement: i8,
  sockets: i8,
  filledSockets: i8,
  socket1: i32,
  socket2: i32,
  socket3: i32,
  socket4: i32,
  socket5: i32,
  socket6: i32,
  socket7: i32,
  socket8: i32,
  statusFlags: i32,
  ...optionFields,
  extra: bytes,
});

export const view = packetLayout('view', 0x42, 2, {
  op: i8,
  character: mini(characterView),
  equipment: miniList(itemView, 32),
  buffs: bytes,
  events: packets(npcEvent),
  guildName: fixedText(33),
  items: packets(item),
  converts: bytes,
  skills: packets(skill),
  cid: i32,
  guildMarkTid: i32,
  guildMarkColor: i32,
  guildWinner: i32,
  title: bytes,
});
