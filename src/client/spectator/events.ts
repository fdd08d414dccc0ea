// Turns a segment's blocks into clip events.
import type { Segment, Spot } from '../../contracts/clips.ts';
import { decodeContent } from '../../protocols/spectator/codec/blocks.ts';
import { type Block, readBlocks } from '../../protocols/spectator/codec/framing.ts';
import { LAYOUTS } from '../../protocols/spectator/codec/layouts.ts';
import {
  CHAT_KINDS,
  DamageResult,
  DEAD_MINION_HEALTH,
  DEAD_PLAYER_FLAG,
  MinionKind,
  toSpot,
} from '../../protocols/spectator/codec/mapping.ts';

export type Role = 'player' | 'monster' | 'npc';
export type Channel = (typeof CHAT_KINDS)[number];
export type Outcome = keyof typeof DamageResult;

/** `id` is the unit that the event is about. A unit that resurrects gets a second `arrival`. */
export type ClipEvent = { readonly atMs: number; readonly id: number } & (
  | { readonly kind: 'arrival'; readonly role: Role; readonly name?: string; readonly isDead: boolean }
  | { readonly kind: 'move'; readonly at: Spot; readonly to?: Spot; readonly isTeleport: boolean }
  | { readonly kind: 'hit'; readonly sourceId: number; readonly amount: number; readonly outcome: Outcome }
  | { readonly kind: 'line'; readonly channel: Channel; readonly text: string }
  | { readonly kind: 'death' }
  | { readonly kind: 'departure' }
);

export type ClipEventOf<Kind extends ClipEvent['kind']> = Extract<ClipEvent, { kind: Kind }>;

const OUTCOMES = new Map<number, Outcome>(Object.entries(DamageResult).map(([name, code]) => [code, name as Outcome]));

/** Throws a `MalformedError` if the framing is bad. Moves are most of a clip, so leaving them out is much faster. */
export function eventsIn(segment: Segment, { withMoves = true } = {}): ClipEvent[] {
  return [...readBlocks(segment.bytes)].flatMap((block) =>
    withMoves || block.type !== LAYOUTS.waypoints.type ? eventsOf(block, segment) : [],
  );
}

function eventsOf(block: Block, segment: Segment): ClipEvent | ClipEvent[] {
  const { fields, name } = decodeContent(block);
  const atMs = block.timeMs;
  switch (name) {
    case 'playerHeader': {
      const isDead = (fields.flags & DEAD_PLAYER_FLAG) !== 0;
      return { kind: 'arrival', atMs, id: fields.entity, role: 'player', name: fields.name, isDead };
    }
    case 'spawnMinion': {
      const role = fields.kind === MinionKind.npc ? 'npc' : 'monster';
      return { kind: 'arrival', atMs, id: fields.entity, role, isDead: fields.healthBonus === DEAD_MINION_HEALTH };
    }
    case 'waypoints':
      return fields.units.flatMap(({ entity, teleport, waypoints }) => {
        if (entity === undefined) return [];
        const [at, to] = waypoints.map((waypoint) => toSpot(segment, waypoint));
        return { kind: 'move', atMs, id: entity, at, to, isTeleport: teleport !== undefined };
      });
    case 'damage': {
      const outcome = OUTCOMES.get(fields.result) ?? 'hit';
      return { kind: 'hit', atMs, id: fields.target, sourceId: fields.source, amount: fields.amount, outcome };
    }
    case 'chat':
      return { kind: 'line', atMs, id: fields.speaker, channel: CHAT_KINDS[fields.kind] ?? 'say', text: fields.text };
    case 'deathTimer':
      return { kind: 'death', atMs, id: block.param };
    case 'leavesView':
      return { kind: 'departure', atMs, id: block.param };
    default:
      return [];
  }
}
