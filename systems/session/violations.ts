import type { World } from '../../src/engine/world.ts';

const MAX_KEPT = 20_000;

/** Counts a correction or a refusal, for the console. Lag causes a few; a cheat causes them without end. */
export function noteViolation(world: World, player: number, kind: 'corrected' | 'refused'): void {
  const { violations } = world;
  const { id, name, account } = world.components.Player.admission[player].profile;
  const own = violations.get(id) ?? { name, account, corrected: 0, refused: 0 };
  own[kind]++;
  if (!violations.has(id) && violations.size >= MAX_KEPT) forgetMildest(world);
  violations.set(id, own);
}

function forgetMildest({ violations }: World): void {
  const mildestFirst = [...violations].sort(([, a], [, b]) => a.corrected + a.refused - b.corrected - b.refused);
  for (const [id] of mildestFirst.slice(0, MAX_KEPT / 2)) violations.delete(id);
}
