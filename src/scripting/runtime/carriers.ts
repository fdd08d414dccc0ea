import { patternOf } from '../../base/glob.ts';
import type { World } from '../../engine/world.ts';
import type { Attachment } from '../api/behaviour.ts';
import { keyOf } from './checks.ts';

export const NOT_CARRIED = -1;

/** Which monsters carry a behaviour. A spawn name outranks a template, and then the later attachment wins. */
export class Carriers {
  /** Equal for two that match the same monsters in the same way. */
  readonly signature: string;
  private readonly byTemplate = new Map<number | string, number>();
  private readonly bySpawnName = new Map<string, number>();
  private readonly patterns: [RegExp, number][] = [];

  constructor(attachments: readonly Pick<Attachment, 'monsters' | 'spawns'>[]) {
    for (const [index, { monsters = [], spawns = [] }] of attachments.entries()) {
      for (const key of monsters) this.byTemplate.set(keyOf(key), index);
      for (const glob of spawns) {
        if (glob.includes('*')) this.patterns.push([patternOf(glob), index]);
        else this.bySpawnName.set(glob, index);
      }
    }
    this.signature = JSON.stringify([
      [...this.byTemplate],
      [...this.bySpawnName],
      this.patterns.map(([pattern, index]) => [pattern.source, index]),
    ]);
  }

  /** The index of the attachment, or `NOT_CARRIED`. */
  attachmentOf(world: World, monster: number): number {
    const { spawnName, template } = world.components.Monster;
    const byPattern = this.patterns.findLast(([pattern]) => pattern.test(spawnName[monster]))?.[1] ?? NOT_CARRIED;
    const bySpawn = Math.max(byPattern, this.bySpawnName.get(spawnName[monster]) ?? NOT_CARRIED);
    if (bySpawn !== NOT_CARRIED) return bySpawn;
    return this.byTemplate.get(template[monster].definedAs ?? template[monster].tid) ?? NOT_CARRIED;
  }
}
