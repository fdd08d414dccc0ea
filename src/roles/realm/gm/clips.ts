import {
  MAX_CLIP_RADIUS,
  type Spot,
  type Subject,
  stateOf,
  titleOf,
  USUAL_CLIP_MINUTES,
} from '../../../contracts/clips.ts';
import { type Call, onlineCharacter, refuse, selfOf } from './call.ts';

const MAX_LISTED = 10;

interface ClipOptions {
  readonly minutes?: number;
  readonly radius?: number;
}

async function startClip({ account, clips, settings }: Call, subject: Subject, options: ClipOptions): Promise<string> {
  const minutes = options.minutes ?? Math.min(USUAL_CLIP_MINUTES, settings['clips.most_minutes']);
  const radius = options.radius ?? Math.min(MAX_CLIP_RADIUS, settings['world.view_radius']);
  const id = await clips.start({ subject, radius, minutes, by: account });
  return `Clip ${id} of ${titleOf(subject)} is running, for ${minutes} min at most.`;
}

export function clipPlayer(call: Call, typedName: string, options: ClipOptions): Promise<string> {
  const { id, name } = onlineCharacter(call, typedName);
  return startClip(call, { kind: 'player', id, name }, options);
}

export function clipPlace(call: Call, { x, z }: Spot, options: ClipOptions): Promise<string> {
  return startClip(call, { kind: 'place', x, z }, options);
}

export async function clipHere(call: Call, options: ClipOptions): Promise<string> {
  const here = await call.cameras.locate(selfOf(call).id);
  return clipPlace(call, here ?? refuse('You are entering or leaving the world. Try again in a moment.'), options);
}

export async function stopClip({ clips }: Call, id: number): Promise<string> {
  await clips.stop(id);
  return `Clip ${id} is stopped.`;
}

export async function deleteClip({ clips }: Call, id: number): Promise<string> {
  await clips.delete(id);
  return `Clip ${id} is deleted.`;
}

export async function listClips({ clips }: Call): Promise<string[]> {
  const rows = await clips.list();
  const shown = rows.filter(({ ending }, index) => !ending || index < MAX_LISTED);
  return [`Clips: ${rows.length}.`, ...shown.map((row) => `${row.id}: ${titleOf(row.subject)} (${stateOf(row)})`)];
}
