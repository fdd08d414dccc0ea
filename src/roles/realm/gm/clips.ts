import { MAX_CLIP_RADIUS, type Subject, stateOf, titleOf, USUAL_CLIP_MINUTES } from '../../../contracts/clips.ts';
import { type Call, type Handlers, onlineCharacter, refuse, selfOf } from './call.ts';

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

export const CLIP_HANDLERS = {
  clip(call, { name: typedName, ...options }) {
    const { id, name } = onlineCharacter(call, typedName);
    return startClip(call, { kind: 'player', id, name }, options);
  },

  clip_at(call, { place: { x, z }, ...options }) {
    return startClip(call, { kind: 'place', x, z }, options);
  },

  async clip_here(call, options) {
    const here = await call.cameras.locate(selfOf(call).id);
    const { x, z } = here ?? refuse('You are entering or leaving the world. Try again in a moment.');
    return startClip(call, { kind: 'place', x, z }, options);
  },

  async clip_stop({ clips }, { number: id }) {
    await clips.stop(id);
    return `Clip ${id} is stopped.`;
  },

  async clip_delete({ clips }, { number: id }) {
    await clips.delete(id);
    return `Clip ${id} is deleted.`;
  },

  async clips({ clips }) {
    const rows = await clips.list();
    const shown = rows.filter(({ ending }, index) => !ending || index < MAX_LISTED);
    return [`Clips: ${rows.length}.`, ...shown.map((row) => `${row.id}: ${titleOf(row.subject)} (${stateOf(row)})`)];
  },
} satisfies Partial<Handlers>;
