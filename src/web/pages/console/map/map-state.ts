import type { EntityDetails } from '../../../../contracts/inspector.ts';
import { fetchMap } from '../api.ts';
import { Bounds, Camera, type Spot } from './camera.ts';
import { MapSnapshot } from './map-snapshot.ts';

/** The smallest span of the world that is shown around one entity, and around a crowd. */
const FIGHT_SPAN = 4_000;
const VILLAGE_SPAN = 20_000;

export interface Selection {
  readonly id: number;
  /** The shard's latest details of the entity. */
  readonly details?: EntityDetails;
  readonly isGone?: boolean;
}

/** The map's state. It lives outside Preact, so that a drag repaints the canvas and renders nothing else. */
export class MapState {
  readonly camera = new Camera();
  readonly snapshot = new MapSnapshot();
  readonly hiddenMarks = new Set<number>();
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
    this.snapshot.replace(await fetchMap());
    this.follow();
    this.repaint();
    if (!this.hasAimed) this.showLargestCrowd();
    this.rerender();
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
    this.selection = { id, details: details ?? this.selection.details, isGone: !details };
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

  private showLargestCrowd(): void {
    const crowds = this.snapshot.crowds();
    const most = Math.max(...crowds.map(({ count }) => count));
    this.crowdIndex = crowds.findIndex(({ count }) => count === most);
    this.show(crowds[this.crowdIndex] ?? this.snapshot.bounds());
  }

  private show(bounds: Bounds): void {
    this.setFollowing(false);
    this.camera.fit(bounds, VILLAGE_SPAN);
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
