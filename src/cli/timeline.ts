// An arena's timeline, for people and for `--json`.
import type { ArenaCreature, TimelineEntry } from '../scripting/testing/types.ts';

export type PlainEntry = Omit<TimelineEntry, 'who' | 'target'> & { readonly who?: string; readonly target?: string };

/** The name of each creature in the timeline, numbered where several share one. */
export function namesIn(timeline: readonly TimelineEntry[]): Map<ArenaCreature | undefined, string | undefined> {
  const everyone = [...new Set(timeline.flatMap(({ who, target }) => [who, target]))].filter(
    (creature) => creature !== undefined,
  );
  const nameOf = (creature: ArenaCreature | undefined): string | undefined => {
    const namesakes = everyone.filter(({ name }) => name === creature?.name);
    return creature && namesakes.length > 1 ? `${creature.name} ${namesakes.indexOf(creature) + 1}` : creature?.name;
  };
  return new Map(everyone.map((creature) => [creature, nameOf(creature)]));
}

/** Replaces each creature with its name. */
export function plainTimeline(timeline: readonly TimelineEntry[]): PlainEntry[] {
  const names = namesIn(timeline);
  return timeline.map((entry) => ({ ...entry, who: names.get(entry.who), target: names.get(entry.target) }));
}

export function describe({ kind, who, target, amount = 0, text, at }: PlainEntry): string {
  const place = at && `${Math.round(at.x)}, ${Math.round(at.z)}`;
  const sentences: Record<PlainEntry['kind'], string> = {
    spawned: `${who} appears`,
    despawned: `${who} vanishes`,
    engaged: `${who} engages`,
    evaded: `${who} evades`,
    enteredPhase: `${who} enters phase ${amount + 1} of ${text}`,
    moved: `${who} heads for ${place}`,
    hit: who === undefined ? `${target} loses ${amount} HP` : `${who} hits ${target} for ${amount}`,
    missed: `${who} misses ${target}`,
    telegraphed: `${who} winds up on a radius of ${amount} at ${place}${text === undefined ? '' : `: "${text}"`}`,
    cast: `${who} casts ${text} on ${target}`,
    interrupted: `${who} is interrupted${text ? ` in ${text}` : ''}`,
    statusAdded: `${who} gains ${text}${amount > 1 ? ` × ${amount}` : ''}`,
    statusRemoved: `${who} loses ${text}`,
    healed: `${who} regains ${amount} HP`,
    statsChanged: `${who} now has ${text}`,
    died: `${who} dies`,
    dropped: `${amount} ${text} drops`,
    said: `${who} says "${text}"`,
    shouted: `${who} shouts "${text}"`,
    told: `${who} is told "${text}"`,
    announced: `announcement: "${text}"`,
    logged: `log: ${text}`,
    fault: `FAULT ${text}`,
  };
  return sentences[kind];
}

const lineOf = (ms: number, text: string): string => `${(ms / 1_000).toFixed(2).padStart(7)}  ${text}`;

/** Unless `isFull`, each run of hits and moves collapses to one line with the damage that each creature took. */
export function formatTimeline(timeline: readonly PlainEntry[], isFull: boolean): string[] {
  const lines: string[] = [];
  const taken = new Map<string | undefined, number>();
  let lastHitMs = 0;
  const sumUp = (): void => {
    if (taken.size > 0)
      lines.push(lineOf(lastHitMs, `  damage taken: ${[...taken].map(([name, sum]) => `${name} ${sum}`).join(', ')}`));
    taken.clear();
  };
  for (const entry of timeline) {
    if (isFull || !['hit', 'missed', 'moved'].includes(entry.kind)) {
      sumUp();
      lines.push(lineOf(entry.ms, describe(entry)));
    } else if (entry.kind === 'hit') {
      taken.set(entry.target, (taken.get(entry.target) ?? 0) + (entry.amount ?? 0));
      lastHitMs = entry.ms;
    }
  }
  sumUp();
  return lines;
}
