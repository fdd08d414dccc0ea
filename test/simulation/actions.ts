// What a person in game may do in one tick. Each goes by what its client knows, and often asks for what it cannot have.
import { groundDistance } from '../../src/client/seen.ts';
import { FirstId, GOLD_CAP } from '../../src/contracts/characters.ts';
import { CharacterOp, character, MoveFlag, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { ItemOp, ItemStatus, item } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { EventKind, ShopOp, shop } from '../../src/protocols/aupacket/codec/layouts/npc.ts';
import { ReturnOp, returnToLogin } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { ObjectKind, skillMaster, TrainerOp } from '../../src/protocols/aupacket/codec/layouts/skill.ts';
import { GOLD_TID, ItemType, MAP_EDGE, NpcFunction } from '../../src/tables/content.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { Tid } from '../support/reconnecting.ts';
import { starter } from '../support/stepped-shard.ts';
import { countOf, idAmong, NAMES, nameOf, near, nearest, ownId, placeOf } from './choices.ts';
import { GROUP_ACTIONS, respond } from './group-actions.ts';

const HOSTILE_COORDINATES = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 3e38, MAP_EDGE + 1];
const ITEM_TIDS = [...starter.items.keys()];
const STACKING_TIDS = ITEM_TIDS.filter((tid) => starter.items.get(tid).stack > 1);
const SKILL_TIDS = [...starter.skills.keys()];
/** Those that a new character of some class may learn. */
const FIRST_SKILLS = SKILL_TIDS.filter((tid) => starter.skills.get(tid).levels[0].requiredLevel === 1);
const HOSTILE_SKILLS = SKILL_TIDS.filter((tid) => starter.skills.get(tid).isHostile);
const MONSTERS = [450, 450, 648, 11, 319, '"Mire King"', '"Mire King"'];
const ANCHORVILLE = '-475955,-66219';
/** The village, a herd, a pack, raiders who attack on sight, the Mire King, and the end of the world. */
const PLACES = [
  ANCHORVILLE,
  ANCHORVILLE,
  ANCHORVILLE,
  '-464135,-64139',
  '-460195,-68999',
  '-455285,-58699',
  '-475955,-39500',
  `${MAP_EDGE - 200},${200 - MAP_EDGE}`,
];

const isOfType = (itemType) => (held) => starter.items.get(held.tid).itemType === itemType;

function slotOf({ chance }) {
  const part = () => (chance.oneIn(12) ? chance.pick([-1, 5, 32_767]) : chance.below(5));
  return { bag: part(), row: part(), column: part() };
}

function merchantOf(turn) {
  const merchants = turn.client.model.others('npc').filter(({ functions }) => functions.has(NpcFunction.shop));
  return turn.chance.pick(merchants);
}

/** Past the client's model, which would believe it. */
function sendMove({ client }, fields) {
  client.channel.send(move, { cid: client.model.cid, direction: 0, moveFlags: MoveFlag.running, ...fields });
}

/** One kind in a tick, so that the books can tell what each answer is to. It may be sent twice, as by a double click. */
const withBelongings = (prepare) => (turn) => {
  const isAbout = ({ order }) => order?.playerId === turn.client.model.cid && /give|setGold/.test(order.kind);
  if (turn.world.commands.some(isAbout)) return;
  const send = prepare(turn, turn.client);
  send();
  if (turn.chance.oneIn(5)) send();
};

const ACTIONS = {
  ...GROUP_ACTIONS,
  walk: (turn) => turn.client.moveTo(near(turn, placeOf(turn), 2_500), { running: !turn.chance.oneIn(4) }),
  stop: ({ client }) => client.stop(),
  walkNowhere: (turn) => turn.client.moveTo(placeOf(turn)),
  claim(turn) {
    const position = near(turn, placeOf(turn), turn.chance.pick([30, 400, 400, 20_000]));
    const fields = { position, destination: near(turn, position, 1_500), moveFlags: MoveFlag.running };
    sendMove(turn, fields);
    turn.client.model.apply({ name: 'move', fields: { cid: turn.client.model.cid, ...fields } });
  },
  moveOffTheMap(turn) {
    const { chance } = turn;
    const bad = { ...placeOf(turn), [chance.pick(['x', 'y', 'z'])]: chance.pick(HOSTILE_COORDINATES) };
    sendMove(turn, { destination: placeOf(turn), [chance.pick(['position', 'destination'])]: bad });
  },
  attack(turn) {
    const prey = turn.client.model
      .others('monster')
      .filter(({ dead, tid }) => !dead && starter.characters.get(tid).attackable);
    turn.client.attack(nearest(turn, prey)?.cid ?? 0);
  },
  attackAnything: ({ client, chance }) => client.attack(chance.pick([...client.model.characters.keys()])),
  cast(turn) {
    const { model, skills, talk } = turn.client;
    const own = [...model.skills.known.values()].map(({ tid }) => tid).filter((tid) => SKILL_TIDS.includes(tid));
    const prey = nearest(
      turn,
      model.others('monster').filter(({ dead }) => !dead),
    );
    const target = turn.chance.oneIn(5) ? turn.chance.pick([...model.characters.keys()]) : prey?.cid;
    if (own.length === 0 && turn.person.isGm) talk.say(`/learn ${turn.chance.pick(HOSTILE_SKILLS)}`);
    else skills.cast(turn.chance.pick(own), target);
  },
  setShortcut({ client, chance }) {
    const id = chance.pick([0, -1, ...client.model.skills.known.keys()]);
    client.skills.setShortcut(chance.pick([0, 1, 49, 50]), { kind: ObjectKind.skill, id });
  },
  resurrect: ({ client }) => client.resurrect(),
  emote: ({ client }) => client.channel.send(character, { op: CharacterOp.emote, emote: 1 }),

  pickUp: withBelongings((turn, { channel, model }) => {
    const piles = model.groundItems().filter(({ position }) => groundDistance(position, placeOf(turn)) < 2_500);
    // Everyone wants the newest, and may guess at one that is dropped in this very tick.
    const next = { iid: FirstId.groundItem + turn.world.counts.groundItemsMade + 1 };
    const iid = idAmong(turn, [...piles, ...piles.slice(-1), next]);
    return () => channel.send(item, { op: ItemOp.pickUp, iid });
  }),
  dropGold: withBelongings((turn, { bag, model }) => {
    const count = turn.chance.oneIn(6) ? model.self.gold : countOf(turn);
    return () => bag.dropGold(count);
  }),
  moveItem: withBelongings((turn, { bag }) => {
    const [iid, slot] = [ownId(turn), slotOf(turn)];
    return () => bag.move(iid, slot);
  }),
  merge: withBelongings(({ chance }, { bag, model }) => {
    const held = model
      .inventory()
      .filter(({ status, tid }) => status === ItemStatus.bag && STACKING_TIDS.includes(tid));
    const source = chance.pick(held);
    const target = held.find((other) => other !== source && other.tid === source.tid) ?? source;
    return () => source && bag.move(source.iid, target.slot);
  }),
  split: withBelongings((turn, { bag }) => {
    const [iid, count, slot] = [ownId(turn, (held) => held.count > 1), countOf(turn), slotOf(turn)];
    return () => bag.split(iid, count, slot);
  }),
  destroy: withBelongings((turn, { bag }) => {
    const iid = ownId(turn);
    return () => bag.destroy(iid);
  }),
  equip: withBelongings((turn, { bag }) => {
    const iid = ownId(turn, isOfType(ItemType.equipment));
    return () => bag.equip(iid);
  }),
  drink: withBelongings((turn, { bag }) => {
    const iid = ownId(turn, isOfType(ItemType.usable));
    return () => bag.use(iid);
  }),
  buy: withBelongings((turn, { channel, model }) => {
    const fields = { iid: idAmong(turn, model.shopEntries()), detail: { count: countOf(turn) }, ...slotOf(turn) };
    return () => channel.send(shop, { op: ShopOp.buy, ...fields });
  }),
  sell: withBelongings((turn, { channel }) => {
    const iid = ownId(turn);
    return () => channel.send(shop, { op: ShopOp.sell, iid });
  }),
  train: withBelongings(({ chance }, { channel, model }) => {
    const isNew = !chance.oneIn(3);
    const request = isNew
      ? { op: TrainerOp.learn, skillTid: chance.pick([...FIRST_SKILLS, chance.pick(SKILL_TIDS), -1]) }
      : { op: TrainerOp.upgrade, skillId: chance.pick([...model.skills.known.keys()]) };
    return () => channel.send(skillMaster, { cid: model.cid, ...request });
  }),

  visitShop(turn) {
    const merchant = merchantOf(turn);
    if (!merchant) return;
    turn.client.moveTo(near(turn, placeOf(turn, merchant), 300));
    const event = { kind: EventKind.character, sourceId: merchant.cid, function: NpcFunction.shop };
    turn.client.channel.send(shop, { op: ShopOp.entry, event });
  },
  talkToNpc: (turn) => turn.client.talkTo(merchantOf(turn)?.cid ?? 0),
  chat: ({ client, chance }) => client.talk.say(chance.pick(['hello', '/s hello all', '/help', '', 'x'.repeat(300)])),
  whisper: (turn) => turn.client.talk.whisper(nameOf(turn), 'psst', 'ff0000'),
  blockWhispers: ({ client, chance }) => client.talk.blockWhispers(chance.oneIn(2)),
  sendAddOn(turn) {
    const { client, chance } = turn;
    const [prefix, payload] = [chance.pick(['map', 'map', 'AC.x', '']), new Uint8Array(chance.pick([1, 9, 255, 256]))];
    sendAddOn(client, {
      requestId: 1,
      prefix,
      channel: chance.pick([1, 2, 2, 3, 4, 9]),
      target: nameOf(turn),
      payload,
    });
  },
  command: (turn) => turn.client.talk.say(turn.chance.pick<any>(COMMANDS)(turn, turn.chance)),

  returnToLobby: ({ client }) => client.channel.send(returnToLogin, { op: ReturnOp.request }),
  sendGarbage: ({ client }) => client.channel.sendRaw(Uint8Array.of(0x67, 1, 2, 3)),
};

const giftOf = ({ chance }) =>
  `${chance.pick(chance.oneIn(3) ? ITEM_TIDS : STACKING_TIDS)} ${chance.pick([1, 3, 30, 30, 60, 9_999])}`;

const COMMANDS = [
  (turn) => `/create ${nameOf(turn)} ${giftOf(turn)}`,
  (turn, chance) => `/create ${chance.pick(NAMES)} ${giftOf(turn)}`,
  (turn, chance) => `/create ${chance.pick(NAMES)} ${chance.pick([GOLD_TID, 190])} 20`,
  (turn) => `/additem ${giftOf(turn)}`,
  (turn, chance) => `/money ${chance.pick([500, 5_000, GOLD_CAP - 5, GOLD_CAP])} ${nameOf(turn)}`,
  (turn, chance) => `/money ${chance.pick([900, -1, 2 ** 32, 'NaN'])} ${nameOf(turn)}`,
  (turn, chance) => `/level ${chance.pick([1, 8, 30, 120])} ${nameOf(turn)}`,
  (_, chance) => `/spawn ${chance.pick(MONSTERS)}`,
  (turn) => `/level 30 ${nameOf(turn)}`,
  (turn) => `/level 30 ${nameOf(turn)}`,
  (turn, chance) => `/learn ${chance.pick(SKILL_TIDS)} ${chance.whole(1, 4)} ${nameOf(turn)}`,
  (turn, chance) =>
    `/learn ${chance.pick([Tid.battleTempo, Tid.lightFoot, Tid.nettleArrow, Tid.mend])} 1 ${nameOf(turn)}`,
  (turn) => `/kill ${nameOf(turn)}`,
  (_, chance) => `/spawn ${chance.pick(MONSTERS)} ${chance.whole(1, 3)}`,
  (_, chance) =>
    chance.pick(['/despawn', '/despawn', '/announce hear ye', '/SetGold 20', '/SetDrop 30', '/move NaN,1']),
  (_, chance) => `/move ${chance.pick(PLACES)}`,
  (turn, chance) => `/${chance.pick(['summon', 'goto'])} ${nameOf(turn)}`,
  (_, chance) => chance.pick(['/speed 1', '/speed 4', '/invincible', '/invincible 0', '/invincible 0']),
  (turn, chance) =>
    chance.pick([
      `/chatban ${nameOf(turn)} ${chance.below(2)}`,
      `/rename_char ${nameOf(turn)} ${chance.pick(NAMES)}`,
      `/kick ${nameOf(turn)}`,
      '/who',
    ]),
];

const weighted = (weights) =>
  Object.entries<number>(weights).flatMap(([name, times]) => Array(times).fill(ACTIONS[name]));
const ANYWHERE = {
  pickUp: 14,
  dropGold: 2,
  moveItem: 2,
  merge: 3,
  split: 3,
  destroy: 1,
  equip: 4,
  drink: 4,
  resurrect: 3,
  cast: 4,
  train: 2,
};
const SOCIAL = { chat: 2, whisper: 1, blockWhispers: 1, sendAddOn: 2, emote: 1, command: 1, moveOffTheMap: 1 };
const GROUPS = { askToTrade: 4, tradeOutOfTurn: 1, inviteToParty: 2, runParty: 1, runGuild: 3, keepContacts: 2 };
const RARE = weighted({ returnToLobby: 2, sendGarbage: 1, refuse: 3, setShortcut: 2 });

/** A move calls off an attack, so people keep to one sort of thing for a while. */
export const ERRANDS = {
  hunt: weighted({ ...ANYWHERE, ...SOCIAL, inviteToParty: 2, runParty: 1, attack: 20, cast: 10 }),
  shop: weighted({ ...ANYWHERE, ...SOCIAL, ...GROUPS, visitShop: 8, talkToNpc: 1, buy: 14, sell: 4 }),
  roam: weighted({ ...ANYWHERE, ...SOCIAL, ...GROUPS, walk: 8, claim: 10, stop: 1, walkNowhere: 1, attackAnything: 2 }),
};

export function act(turn) {
  const { chance, person } = turn;
  if (respond(turn)) return;
  if (chance.oneIn(150)) chance.pick(RARE)(turn);
  else if (person.isGm && chance.oneIn(6)) ACTIONS.command(turn);
  else chance.pick(ERRANDS[person.errand])(turn);
}
