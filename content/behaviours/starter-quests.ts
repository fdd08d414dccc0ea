// The chain that leads a newcomer from the first grub to the Mire King. Every village has these NPCs and monsters.
import { defineQuest, defineTitle, onlyIf, type Quest, type QuestOptions } from 'aushard';
import { mireKing } from './mire-king.ts';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const [CHIEF, TRAINER, MERCHANT] = ['<Chief>*', '<Trainer>*', '<Merchant>*'];
/** Each village has one of each list. */
const GRUBS = [450, 33, 473];
const PESTS = [452, 14];
const [MIRE_LEECH, DITCH_TUSKER, MIRE_WARDEN] = [648, 11, 323];
const [REDROOT_TONIC, BLUECAP_TONIC, REDROOT_ELIXIR, STRINGY_MORSEL, CINDER_PENDANT] = [190, 193, 232, 642, 196];
const EDGE_OF_THE_MIRE = { x: -475_955, z: -42_219 };

/** Each opens when the one before it is done. */
const chain = (...quests: QuestOptions[]): Quest[] =>
  quests.map((quest, index) => defineQuest({ giver: CHIEF, after: quests[index - 1]?.name, ...quest }));

export default chain(
  {
    name: 'Grub Trouble',
    text: 'Vermin are in the fields, just outside the village. Kill three, and come back.',
    goals: [{ kill: GRUBS, count: 3, text: 'Kill the vermin by the village' }],
    doneText: 'That is a start.',
    reward: { gold: 30, exp: 20, item: REDROOT_TONIC, count: 3 },
  },
  {
    name: 'A Trade to Learn',
    text: 'Swinging is not enough out there. Go and see our trainer.',
    receiver: TRAINER,
    doneText: 'The chief sent you? This will pay for a lesson.',
    reward: { gold: 100, exp: 20 },
  },
  {
    name: 'Meat for the Pot',
    giver: MERCHANT,
    text: 'Whatever eats our barley can feed us in turn. Hunt a little farther out, and bring me the meat.',
    goals: [{ collect: STRINGY_MORSEL, count: 5 }],
    drops: [{ item: STRINGY_MORSEL, from: PESTS }],
    doneText: 'Tough, but it will do. The chief was asking for you.',
    reward: { gold: 60, exp: 60 },
    choices: [
      { item: REDROOT_TONIC, count: 5 },
      { item: BLUECAP_TONIC, count: 5 },
    ],
  },
  {
    name: 'Out of the Mire',
    minLevel: 3,
    text: 'Leeches are crawling up from the mire, and the tuskers have gone wild. You will find both a short run out, on every side.',
    goals: [
      { kill: MIRE_LEECH, count: 5 },
      { kill: DITCH_TUSKER, count: 5 },
    ],
    doneText: 'It is as I feared.',
    reward: { gold: 200, exp: 250, item: REDROOT_ELIXIR, count: 3 },
  },
  {
    name: 'The Wardens',
    minLevel: 7,
    text: 'Wardens stand round every village, and they answer to something in the mire. Break three of them.',
    goals: [{ kill: MIRE_WARDEN, count: 3 }],
    doneText: 'Now their master will have noticed you.',
    reward: { gold: 400, exp: 600, item: CINDER_PENDANT },
  },
  {
    name: 'The Mire King',
    minLevel: 9,
    text: 'He sits south of Anchorville, beyond the barrows. Take friends, and step away when the ground heaves.',
    goals: [{ reach: EDGE_OF_THE_MIRE, radius: 3_500, text: 'Find the mire' }, { kill: mireKing }],
    doneText: 'Then we can sleep again.',
    reward: { gold: 1_500, exp: 1_500 },
  },
);

export const kingslayer = defineTitle({
  name: 'Kingslayer',
  text: 'For ending the Mire King.',
  goals: [{ quest: 'The Mire King' }],
  stats: { maxHp: 30 },
});
