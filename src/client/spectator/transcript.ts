// Turns a whole clip into lists of paths, chat lines, hits, deaths, arrivals and departures.
import type { Spot } from '../../contracts/clips.ts';
import type { Clip } from './clip.ts';
import { type Channel, type ClipEvent, eventsIn, type Outcome, type Role } from './events.ts';

export interface PathPoint extends Spot {
  readonly atMs: number;
  /** The destination. Undefined if the unit was standing. */
  readonly to?: Spot;
  readonly isTeleport: boolean;
}

export interface Mention {
  readonly atMs: number;
  readonly id: number;
  readonly name: string;
  /** Undefined for a unit that has never been in view. */
  readonly role?: Role;
}

export interface Transcript {
  /** By player's name. Monsters share names, so `pathsById` has everyone's. */
  readonly paths: Map<string, PathPoint[]>;
  readonly pathsById: Map<number, PathPoint[]>;
  readonly lines: (Mention & { readonly channel: Channel; readonly text: string })[];
  readonly hits: (Mention & { readonly by: string; readonly amount: number; readonly outcome: Outcome })[];
  readonly deaths: Mention[];
  /** Includes the units in the keyframe that opens a take. */
  readonly arrivals: Mention[];
  readonly departures: Mention[];
}

/** Without moves, the paths are empty. */
export function transcribe({ segments }: Clip, options?: { withMoves: boolean }): Transcript {
  const lists = { lines: [], hits: [], deaths: [], arrivals: [], departures: [] };
  const transcript: Transcript = { paths: new Map(), pathsById: new Map(), ...lists };
  const [names, roles, inView] = [new Map<number, string>(), new Map<number, Role>(), new Set<number>()];
  const nameOf = (id: number): string => names.get(id) ?? `${id}`;
  const mention = (id: number, atMs: number): Mention => ({ atMs, id, name: nameOf(id), role: roles.get(id) });

  function note(event: ClipEvent): unknown {
    const { atMs, id } = event;
    switch (event.kind) {
      case 'arrival': {
        const path = transcript.pathsById.get(id) ?? [];
        transcript.pathsById.set(id, path);
        roles.set(id, event.role);
        if (event.name !== undefined) names.set(id, event.name);
        if (event.role === 'player') transcript.paths.set(nameOf(id), path);
        if (!inView.has(id)) transcript.arrivals.push(mention(id, atMs));
        return inView.add(id);
      }
      case 'move':
        return transcript.pathsById.get(id)?.push({ atMs, ...event.at, to: event.to, isTeleport: event.isTeleport });
      case 'hit': {
        const { amount, outcome, sourceId } = event;
        return transcript.hits.push({ ...mention(id, atMs), by: nameOf(sourceId), amount, outcome });
      }
      case 'line':
        return transcript.lines.push({ ...mention(id, atMs), channel: event.channel, text: event.text });
      case 'death':
        return transcript.deaths.push(mention(id, atMs));
      case 'departure':
        return inView.delete(id) && transcript.departures.push(mention(id, atMs));
    }
  }

  for (const segment of segments) {
    if (segment.isOpening) for (const id of inView) note({ kind: 'departure', id, atMs: segment.startMs });
    for (const [id, name] of Object.entries(segment.names)) names.set(Number(id), name);
    if (segment.kind === 'chunk' || segment.isOpening) for (const each of eventsIn(segment, options)) note(each);
  }
  return transcript;
}
