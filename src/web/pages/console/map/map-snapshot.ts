import { MAP_WORDS, MapMark } from '../../../../contracts/inspector.ts';
import { Bounds, type Spot } from './camera.ts';

/** Two views of the same bytes, and the number of entities with each mark. */
export interface Page {
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly counts: Uint32Array;
}

export const MARK_SLOTS = Math.max(...Object.values(MapMark)) + 1;

/** Wider than a village's hunting grounds, and narrower than the distance between villages. */
const CROWD_SPAN = 60_000;
const MAX_CROWDS = 32;

/** Entities of a kind lie together, so drawing one kind can skip most pages. */
const PAGE_WORDS = 8_192 * MAP_WORDS;

/** A snapshot of every entity's position and mark. A full scan is fast enough to need no index. */
export class MapSnapshot {
  pages: Page[] = [];

  replace(bytes: ArrayBuffer): void {
    const [allWords, allFloats] = [new Int32Array(bytes), new Float32Array(bytes)];
    this.pages = [];
    for (let start = 0; start < allWords.length; start += PAGE_WORDS) {
      const words = allWords.subarray(start, start + PAGE_WORDS);
      const counts = new Uint32Array(MARK_SLOTS);
      for (let at = 0; at < words.length; at += MAP_WORDS) counts[words[at + 3]]++;
      this.pages.push({ words, floats: allFloats.subarray(start, start + PAGE_WORDS), counts });
    }
  }

  count(mark: number): number {
    return this.pages.reduce((sum, { counts }) => sum + counts[mark], 0);
  }

  find(id: number): Spot | undefined {
    for (const { words, floats } of this.pages) {
      for (let at = 0; at < words.length; at += MAP_WORDS)
        if (words[at] === id) return { x: floats[at + 1], z: floats[at + 2] };
    }
    return undefined;
  }

  /** Returns the id of the nearest visible entity within `reach`. */
  nearest(spot: Spot, reach: number, hiddenMarks: ReadonlySet<number>): number | undefined {
    let nearestId: number | undefined;
    let minSquared = reach ** 2;
    for (const { words, floats } of this.pages) {
      for (let at = 0; at < words.length; at += MAP_WORDS) {
        const squared = (floats[at + 1] - spot.x) ** 2 + (floats[at + 2] - spot.z) ** 2;
        if (squared > minSquared || hiddenMarks.has(words[at + 3])) continue;
        minSquared = squared;
        nearestId = words[at];
      }
    }
    return nearestId;
  }

  bounds(): Bounds {
    const bounds = new Bounds();
    for (const { floats } of this.pages)
      for (let at = 0; at < floats.length; at += MAP_WORDS) bounds.add(floats[at + 1], floats[at + 2]);
    return bounds;
  }

  /** Groups the players into crowds. The order is stable while the same players stay in them. */
  crowds(): Bounds[] {
    const crowds: Bounds[] = [];
    for (const { words, floats } of this.pages) {
      for (let at = 0; at < words.length; at += MAP_WORDS) {
        if (words[at + 3] !== MapMark.player && words[at + 3] !== MapMark.deadPlayer) continue;
        const [x, z] = floats.subarray(at + 1, at + 3);
        const crowd = crowds.find(
          ({ left, right, top, bottom }) => Math.max(x - left, right - x, z - top, bottom - z) < CROWD_SPAN,
        );
        if (crowd) crowd.add(x, z);
        else if (crowds.length < MAX_CROWDS) crowds.push(new Bounds().add(x, z));
      }
    }
    return crowds;
  }
}
