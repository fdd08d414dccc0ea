import type { World } from '../../src/engine/world.ts';

const MOST_KEPT = 20_000;

/** Counts a correction or a refusal, for the console. Lag causes a few; a cheat causes them without end. */
export function noteSlip(world: World, player: number, kind: 'corrected' | 'refused'): void {
  const { slips } = world;
  const { id, name, account } = world.components.Player.admission[player].profile;
  const own = slips.get(id) ?? { name, account, corrected: 0, refused: 0 };
  own[kind]++;
  if (!slips.has(id) && slips.size >= MOST_KEPT) forgetMildest(world);
  slips.set(id, own);
}

function forgetMildest({ slips }: World): void {
  const mildestFirst = [...slips].sort(([, a], [, b]) => a.corrected + a.refused - b.corrected - b.refused);
  for (const [id] of mildestFirst.slice(0, MOST_KEPT / 2)) slips.delete(id);
}
