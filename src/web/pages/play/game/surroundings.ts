import type { Spot } from '../../../../base/shape.ts';
import type { DoorsModel } from '../../../../client/doors-model.ts';
import { Obstacles } from '../../../../terrain/obstacles.ts';
import { Terrain } from '../../../../terrain/terrain.ts';
import type { GameTables } from '../../../contracts.ts';
import { CHUNK_UNITS, TerrainLoader } from '../../shared/terrain-loader.ts';

/** What the page knows of the terrain and the doors round the player. */
export class Surroundings {
  readonly loader: TerrainLoader | undefined;
  private readonly model: DoorsModel;
  private readonly radius: number;
  private known: Obstacles | undefined;

  constructor(model: DoorsModel, { terrainUrl, viewRadius }: GameTables) {
    this.model = model;
    this.loader = terrainUrl === undefined ? undefined : new TerrainLoader(terrainUrl);
    this.radius = Math.max(viewRadius, CHUNK_UNITS);
  }

  /** Undefined in a world with neither terrain nor doors. It is another object once a door has changed. */
  get obstacles(): Obstacles | undefined {
    const { doors } = this.model;
    if (!this.loader && doors.byName.size === 0) return undefined;
    const terrain = this.loader?.terrain ?? this.known?.terrain ?? new Terrain();
    if (this.known?.terrain !== terrain || this.known.doors !== doors) this.known = new Obstacles(terrain, doors);
    return this.known;
  }

  /** The chunk underfoot comes first. */
  loadAround(place: Spot): void {
    for (const radius of [0, this.radius]) this.loader?.load(this.loader.chunksAround(place, radius));
  }

  /** Of the region, or else of the instance, whose name is a script's and may not be meant for players. */
  nameAt(place: Spot): string | undefined {
    if (this.loader?.isLoadedAt(place) === false) return undefined;
    return this.loader?.regionNameAt(place) ?? this.model.instanceName;
  }

  /** A target on a blocked tile is seen if the nearest open place is. */
  hasSight(from: Spot, target: Spot): boolean {
    const { obstacles } = this;
    const to = obstacles?.nearestOpen(target) ?? target;
    return obstacles?.hasSight(from.x, from.z, to.x, to.z) ?? true;
  }
}
