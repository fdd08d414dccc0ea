// What the fields mean in a clip of our own world. The camera and the reader share it.
import type { Frame, Spot } from '../../../contracts/clips.ts';
import type { Waypoint } from './waypoints.ts';

export const MinionKind = { monster: 0, npc: 1 } as const;
/** By a chat block's `kind`. A warning is what a monster's telegraph says. */
export const CHAT_KINDS = ['say', 'shout', 'warning'] as const;
export const DamageResult = { blocked: 0, evaded: 2, dodged: 2, critical: 3, hit: 4, miss: 5 } as const;

/** A keyframe has no death blocks, so these values mark a unit as dead in its spawn block. */
export const DEAD_PLAYER_FLAG = 1;
export const DEAD_MINION_HEALTH = -1;

export const toWaypoint = ({ centre, scale }: Frame, { x, z }: Spot): Waypoint => [
  Math.round((x - centre.x) / scale),
  Math.round((z - centre.z) / scale),
];

export const toSpot = ({ centre, scale }: Frame, [x, y]: Waypoint): Spot => ({
  x: centre.x + scale * x,
  z: centre.z + scale * y,
});
