import { MAP_WORDS } from '../../../../contracts/inspector.ts';
import type { MapState } from './map-state.ts';
import { MARK_STYLES, type MarkStyle } from './marks.ts';

/** With more of one mark in view, writing pixels is much quicker than filling circles. */
const MAX_CIRCLES = 800;
const OVERHANG_PX = 6;

/** Returns the colour as an `ImageData` pixel on a little-endian machine. */
function pixelOf({ colour, isBackdrop }: MarkStyle): number {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return ((isBackdrop ? 0x90 : 0xff) << 24) | (blue << 16) | (green << 8) | red;
}

/** Draws the entities, a mark at a time. */
export class Dots {
  private readonly raster = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  private image = new ImageData(1, 1);
  /** The left and top of each entity of one mark that is in view. */
  private places = new Float32Array(0);

  paint(context: CanvasRenderingContext2D, mapState: MapState): void {
    const { scale, width, height } = mapState.camera;
    // Smaller from afar, so that a village is not one blot.
    const shrink = Math.min(1, Math.max(0.45, (scale * 25) ** 0.25));
    for (const style of MARK_STYLES) {
      if (mapState.hiddenMarks.has(style.mark)) continue;
      const count = this.project(mapState, style.mark);
      if (count > MAX_CIRCLES) context.drawImage(this.rasterise(count, style, width, height), 0, 0);
      else this.fillCircles(context, count, style.colour, style.radius * shrink);
    }
  }

  private project({ camera, snapshot }: MapState, mark: number): number {
    const room = 2 * snapshot.count(mark);
    if (this.places.length < room) this.places = new Float32Array(2 * room);
    const { places } = this;
    const { scale, width, height } = camera;
    const [originLeft, originTop] = [camera.leftOf(0), camera.topOf(0)];
    let count = 0;
    for (const { words, floats, counts } of snapshot.pages) {
      if (counts[mark] === 0) continue;
      for (let at = 0; at < words.length; at += MAP_WORDS) {
        if (words[at + 3] !== mark) continue;
        const left = originLeft + floats[at + 1] * scale;
        const top = originTop + floats[at + 2] * scale;
        if (left < -OVERHANG_PX || top < -OVERHANG_PX || left > width + OVERHANG_PX || top > height + OVERHANG_PX)
          continue;
        places[2 * count] = left;
        places[2 * count++ + 1] = top;
      }
    }
    return count;
  }

  private fillCircles(context: CanvasRenderingContext2D, count: number, colour: string, radius: number): void {
    context.fillStyle = colour;
    for (let dot = 0; dot < count; dot++) {
      context.beginPath();
      context.arc(this.places[2 * dot], this.places[2 * dot + 1], radius, 0, 2 * Math.PI);
      context.fill();
    }
  }

  private rasterise(count: number, style: MarkStyle, width: number, height: number): HTMLCanvasElement {
    const { places, raster } = this;
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(raster.canvas, { width, height });
    }
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    const pixel = pixelOf(style);
    const side = count > 20_000 ? 1 : count > 4_000 ? 2 : 3;
    for (let dot = 0; dot < count; dot++) {
      const left = Math.round(places[2 * dot] - side / 2);
      const top = Math.round(places[2 * dot + 1] - side / 2);
      if (left < 0 || top < 0 || left + side > width || top + side > height) continue;
      for (let row = top; row < top + side; row++)
        for (let column = left; column < left + side; column++) pixels[row * width + column] = pixel;
    }
    raster.putImageData(this.image, 0, 0);
    return raster.canvas;
  }
}
