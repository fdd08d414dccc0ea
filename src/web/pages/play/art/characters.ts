import type { SeenCharacter } from '../../../../client/seen.ts';
import { drawCreature } from './creatures.ts';
import type { Drawing } from './drawing.ts';
import { drawPlayer, drawVillager } from './people.ts';

export function drawCharacter(seen: SeenCharacter, isHarmless = false): Drawing {
  if (seen.kind === 'monster') return drawCreature(seen, isHarmless);
  return seen.kind === 'npc' ? drawVillager(seen) : drawPlayer(seen);
}
