import type { PlayMaker } from '../../engine/play.ts';
import type { Door } from '../../messages/adapter.ts';
import type { Settings } from '../../settings/schema.ts';

export const createPlay: PlayMaker = () => {
  throw new Error('not written yet');
};
export const createDoor: (settings: Settings) => Door = () => ({}) as Door;
