import type { Clip } from '../../../../client/spectator/clip.ts';
import { type Figure, Playback } from '../../../../client/spectator/playback.ts';
import { Bounds, Camera } from '../map/camera.ts';
import type { Steerable } from '../map/gestures.ts';

/** Caps the time per frame, so that a hidden tab resumes where it left off. */
const MAX_FRAME_MS = 250;
/** Close enough to tell those in a fight apart. */
const MAX_FOLLOWING_SPAN = 6_000;

/** The clip viewer's state. It lives outside Preact, so that a frame repaints the canvas and little else. */
export class ClipPlayer implements Steerable {
  readonly camera = new Camera();
  readonly clip: Clip;
  readonly playback: Playback;
  figures: Figure[] = [];
  isPlaying = false;
  speed = 1;
  /** The unit that the camera stays centred on. */
  followedId: number | undefined;
  /** Called when the canvas is out of date. */
  repaint = (): void => {};
  /** Called when the controls and the log are out of date. */
  rerender = (): void => {};
  private hasSize = false;

  constructor(clip: Clip) {
    this.clip = clip;
    this.playback = new Playback(clip);
    this.look();
  }

  get isFollowing(): boolean {
    return this.followedId !== undefined;
  }

  resize(width: number, height: number): void {
    Object.assign(this.camera, { width, height });
    if (!this.hasSize) this.showSubject();
    this.hasSize = true;
  }

  showSubject(): void {
    const { radius, subject } = this.clip.header;
    const isPlace = subject.kind === 'place';
    const { x, z } = isPlace ? subject : this.camera;
    this.camera.fit(new Bounds().add(x, z), Math.min(2.1 * radius, isPlace ? Infinity : MAX_FOLLOWING_SPAN));
    this.select(isPlace ? undefined : subject.id);
  }

  toggle(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.playback.nowMs >= this.clip.durationMs) this.playback.seek(0);
    this.look();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.rerender();
  }

  seek(ms: number): void {
    this.playback.seek(Math.min(Math.max(0, ms), this.clip.durationMs));
    this.look();
  }

  /** Call it for every frame. */
  advance(elapsedMs: number): void {
    const { clip, playback } = this;
    if (!this.isPlaying) return;
    playback.playTo(Math.min(clip.durationMs, playback.nowMs + this.speed * Math.min(elapsedMs, MAX_FRAME_MS)));
    this.isPlaying = playback.nowMs < clip.durationMs;
    this.look();
  }

  drag(rightPx: number, downPx: number): void {
    this.camera.drag(rightPx, downPx);
    this.select(undefined);
  }

  zoom(factor: number, left?: number, top?: number): void {
    this.camera.zoom(factor, left, top);
    this.look();
  }

  pick(left: number, top: number, reachPx: number): void {
    const { camera } = this;
    const gapOf = ({ at }: Figure): number => Math.hypot(camera.leftOf(at.x) - left, camera.topOf(at.z) - top);
    const near = this.figures.filter((figure) => gapOf(figure) <= reachPx);
    this.select(near.sort((a, b) => gapOf(a) - gapOf(b))[0]?.id);
  }

  select(id: number | undefined): void {
    this.followedId = id;
    this.look();
  }

  private look(): void {
    this.figures = this.playback.figures();
    const followed = this.figures.find(({ id }) => id === this.followedId);
    if (followed) this.camera.centreOn(followed.at);
    this.repaint();
    this.rerender();
  }
}
