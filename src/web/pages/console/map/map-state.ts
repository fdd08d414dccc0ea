import type { EntityDetails, MapLayout } from '../../../../contracts/inspector.ts';
import { Doors } from '../../../../terrain/doors.ts';
import { Obstacles } from '../../../../terrain/obstacles.ts';
import { Extent, findPath } from '../../../../terrain/pathfinder.ts';
import { Terrain } from '../../../../terrain/terrain.ts';
import { CHUNK_UNITS, TerrainLoader } from '../../shared/terrain-loader.ts';
import { fetchLayout, fetchMap } from '../api.ts';
import { Bounds, Camera, type Spot } from './camera.ts';
import { MapSnapshot } from './map-snapshot.ts';

/** The smallest span of the world that is shown around one entity, in an instance, and around a crowd. */
const FIGHT_SPAN = 4_000;
const DUNGEON_SPAN = 10_000;
const VILLAGE_SPAN = 20_000;

export interface Selection {
  readonly id: number;
  /** The shard's latest details of the entity. */
  readonly details?: EntityDetails;
  readonly isGone?: boolean;
  /** The stops that it has yet to pass. */
  readonly path?: readonly Spot[];
}

/** The map's state. It lives outside Preact, so that a drag repaints the canvas and renders nothing else. */
export class MapState {
  readonly camera = new Camera();
  readonly snapshot = new MapSnapshot();
  readonly hiddenMarks = new Set<number>();
  /** The number of the one that is shown, or 0 for the open world. */
  instance = 0;
  layout: MapLayout = { doors: [], instanceCount: 0, instances: [] };
  loader?: TerrainLoader;
  selection?: Selection;
  isFollowing = false;
  /** Called when the canvas is out of date. */
  repaint = (): void => {};
  /** Called when the controls and the inspector are out of date. */
  rerender = (): void => {};
  private hasAimed = false;
  private crowdIndex = -1;
  private awaitedVisit?: Spot;

  async refresh(): Promise<void> {
    const { instance } = this;
    const bytes = await fetchMap(instance);
    if (instance !== this.instance) return;
    this.snapshot.replace(bytes);
    this.follow();
    this.repaint();
    if (!this.hasAimed) this.showLargestCrowd();
    this.rerender();
  }

  async refreshLayout(): Promise<void> {
    const { instance } = this;
    const layout = await fetchLayout(instance);
    if (instance !== this.instance) return;
    this.layout = layout;
    if (instance && !layout.instances.some(({ number }) => number === instance)) this.setInstance(0);
    this.changed();
  }

  /** The address changes when the shard restarts with other terrain. */
  useTerrain(url: string | undefined): void {
    if (url === this.loader?.url) return;
    this.loader = url === undefined ? undefined : new TerrainLoader(url);
    if (this.loader) this.loader.onLoad = () => this.repaint();
  }

  visitInstance(instance: number): void {
    this.select(undefined);
    this.setInstance(instance);
    this.hasAimed = false;
    this.changed();
  }

  resize(width: number, height: number): void {
    const { camera } = this;
    const selected = this.selection && this.snapshot.find(this.selection.id);
    const wasInView = selected && camera.sees(selected);
    Object.assign(camera, { width, height });
    // On a phone, the inspector takes its room from the map.
    if (wasInView && !camera.sees(selected)) camera.centreOn(selected);
    if (this.awaitedVisit) camera.fit(new Bounds().add(this.awaitedVisit.x, this.awaitedVisit.z), FIGHT_SPAN);
    this.awaitedVisit = undefined;
  }

  drag(rightPx: number, downPx: number): void {
    if (this.isFollowing) this.setFollowing(false);
    this.camera.drag(rightPx, downPx);
    this.aimed();
  }

  zoom(factor: number, left?: number, top?: number): void {
    if (this.isFollowing) this.camera.zoom(factor);
    else this.camera.zoom(factor, left, top);
    this.aimed();
  }

  showWorld(): void {
    this.show(this.snapshot.bounds());
  }

  showNextCrowd(): void {
    const crowds = this.snapshot.crowds();
    if (crowds.length === 0) return;
    this.crowdIndex = (this.crowdIndex + 1) % crowds.length;
    this.show(crowds[this.crowdIndex]);
  }

  /** Called from other views: zooms to the entity or place once the map is open and has a size. */
  visit(entity: (Spot & { readonly id?: number }) | { readonly id: number }): void {
    this.select(entity.id);
    // If the entity's position is not known yet, the next map refresh finds it.
    this.awaitedVisit = 'x' in entity ? entity : (this.snapshot.find(entity.id) ?? { x: 0, z: 0 });
    this.isFollowing = entity.id !== undefined;
    this.hasAimed = true;
  }

  pick(left: number, top: number, reachPx: number): void {
    const { camera } = this;
    this.select(this.snapshot.nearest(camera.spotAt(left, top), reachPx / camera.scale, this.hiddenMarks));
  }

  select(id: number | undefined): void {
    if (id === this.selection?.id) return;
    this.selection = id === undefined ? undefined : { id };
    this.setFollowing(false);
  }

  /** Stores the shard's details of `id`, which are undefined once the entity has left the world. */
  setDetails(id: number, details: EntityDetails | undefined): void {
    if (id !== this.selection?.id) return;
    if (details && details.instance !== this.instance) {
      this.setInstance(details.instance);
      this.isFollowing = true;
    }
    const path = details?.move && this.pathOf(details.move);
    this.selection = { id, details: details ?? this.selection.details, isGone: !details, path };
    this.changed();
  }

  setFollowing(isOn: boolean): void {
    this.isFollowing = isOn;
    this.follow();
    this.changed();
  }

  toggleMark(mark: number): void {
    if (!this.hiddenMarks.delete(mark)) this.hiddenMarks.add(mark);
    this.changed();
  }

  private setInstance(instance: number): void {
    this.instance = instance;
    this.layout = { ...this.layout, doors: [] };
    this.snapshot.replace(new ArrayBuffer(0));
  }

  /** A zone keeps only the next leg. The page finds the rest by the same search, which costs the tick nothing. */
  private pathOf({ to, goal }: NonNullable<EntityDetails['move']>): Spot[] {
    if (to.x === goal.x && to.z === goal.z) return [to];
    this.loader?.load(this.loader.chunksAround(to, CHUNK_UNITS));
    const obstacles = new Obstacles(this.loader?.terrain ?? new Terrain(), new Doors(this.layout.doors));
    return [to, ...(findPath(obstacles, to, goal, Extent.far) ?? [])];
  }

  private showLargestCrowd(): void {
    const crowds = this.instance ? [] : this.snapshot.crowds();
    const most = Math.max(...crowds.map(({ count }) => count));
    this.crowdIndex = crowds.findIndex(({ count }) => count === most);
    this.show(crowds[this.crowdIndex] ?? this.snapshot.bounds());
  }

  private show(bounds: Bounds): void {
    this.setFollowing(false);
    this.camera.fit(bounds, this.instance ? DUNGEON_SPAN : VILLAGE_SPAN);
    this.aimed();
  }

  private follow(): void {
    const spot = this.isFollowing && this.selection && this.snapshot.find(this.selection.id);
    if (spot) this.camera.centreOn(spot);
  }

  private aimed(): void {
    this.hasAimed = true;
    this.repaint();
  }

  private changed(): void {
    this.repaint();
    this.rerender();
  }
}
