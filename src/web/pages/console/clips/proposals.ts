import { MAX_CLIP_RADIUS, MIN_CLIP_RADIUS, USUAL_CLIP_MINUTES } from '../../../../contracts/clips.ts';
import { MAP_EDGE } from '../../../../tables/content.ts';
import type { Field, Proposal } from '../commands/proposal.ts';
import type { Spot } from '../map/camera.ts';
import type { Target } from '../players/sanctions.ts';

const USUAL_RADIUS = 8_000;
const CLIP = {
  verb: 'Clip',
  effect: 'Moves, hits, deaths and what is said aloud are kept, to be watched under Clips. Players are not told.',
};

const extentFields = (maxMinutes: number): Field[] => [
  { name: 'radius', label: 'Radius', initial: USUAL_RADIUS, range: [MIN_CLIP_RADIUS, MAX_CLIP_RADIUS] },
  {
    name: 'minutes',
    label: `Minutes, up to ${maxMinutes}`,
    initial: Math.min(USUAL_CLIP_MINUTES, maxMinutes),
    range: [1, maxMinutes],
  },
];

const centreField = (name: keyof Spot, suggested: Spot): Field => ({
  name,
  label: `Centre ${name.toUpperCase()}`,
  initial: Math.round(suggested[name]),
  range: [-MAP_EDGE, MAP_EDGE],
});

export const clipOfPlayer = ({ name, reference }: Target, maxMinutes: number): Proposal => ({
  ...CLIP,
  name,
  fields: extentFields(maxMinutes),
  lineFor: ({ minutes, radius }) => `/clip ${reference} ${minutes} ${radius}`,
});

export const clipOfPlace = (suggested: Spot, maxMinutes: number): Proposal => ({
  ...CLIP,
  name: 'a place',
  fields: [centreField('x', suggested), centreField('z', suggested), ...extentFields(maxMinutes)],
  lineFor: ({ minutes, radius, x, z }) => `/clip_at ${minutes} ${radius} ${x},${z}`,
});

export const deletionOf = (id: number): Proposal => ({
  verb: 'Delete',
  name: `clip ${id}`,
  effect: 'Its files are removed, and no backup has them.',
  isDestructive: true,
  lineFor: () => `/clip_delete ${id}`,
});
