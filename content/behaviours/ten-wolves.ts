import { defineQuest, defineTitle, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const THICKET_PROWLER = 319;
const REDROOT_ELIXIR = 232;

export const tenWolves = defineQuest({
  name: 'Ten Wolves',
  giver: '<Smith>*',
  minLevel: 6,
  text: 'Prowlers took my mule. They hunt in packs, far out in the thickets, so bring a friend.',
  goals: [{ kill: THICKET_PROWLER, count: 10 }],
  doneText: 'Ten! The road will be quiet for a while.',
  reward: { gold: 300, exp: 400, item: REDROOT_ELIXIR, count: 3 },
});

export const wolfsbane = defineTitle({
  name: 'Wolfsbane',
  text: 'For thinning the packs.',
  goals: [{ quest: tenWolves }],
  stats: { defence: 2 },
});
