// Paths and text are slow to draw, so each is drawn once and then copied.
import { BOX, type Drawing, OUTLINE, OUTLINE_WIDTH } from '../art/drawing.ts';

export type Pen = CanvasRenderingContext2D;
export type Sprite = HTMLCanvasElement;
export type Pose = 'right' | 'left' | 'fallen' | 'struck right' | 'struck left';

/** How far down its box a figure's feet are. */
export const FEET = 57 / BOX;
const MAX_SPRITES = 600;

export function paint(width: number, height: number, draw: (pen: Pen) => void): Sprite {
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(width);
  canvas.height = Math.ceil(height);
  const pen = canvas.getContext('2d') as Pen;
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  draw(pen);
  return canvas;
}

function trace(pen: Pen, drawing: Drawing): void {
  for (const [colour, data, lineWidth] of drawing) {
    const path = new Path2D(data);
    pen.fillStyle = colour;
    if (!lineWidth) pen.fill(path);
    pen.strokeStyle = lineWidth ? colour : OUTLINE;
    pen.lineWidth = lineWidth ?? OUTLINE_WIDTH;
    pen.stroke(path);
  }
}

/** Unlike a figure, it casts no shadow. */
export function paintIcon(drawing: Drawing, size: number): Sprite {
  return paint(size, size, (pen) => {
    pen.scale(size / BOX, size / BOX);
    trace(pen, drawing);
  });
}

export function paintFigure(drawing: Drawing, size: number, pose: Pose): Sprite {
  return paint(size, size, (pen) => {
    pen.scale(size / BOX, size / BOX);
    if (pose === 'fallen') pen.transform(1, 0, 0, -0.55, 0, 68);
    else {
      pen.fillStyle = '#0004';
      pen.ellipse(BOX / 2, FEET * BOX, 19, 6, 0, 0, 2 * Math.PI);
      pen.fill();
    }
    if (pose.endsWith('left')) pen.transform(-1, 0, 0, 1, BOX, 0);
    trace(pen, drawing);
    if (pose === 'left' || pose === 'right') return;
    pen.resetTransform();
    pen.globalCompositeOperation = 'source-atop';
    pen.fillStyle = pose === 'fallen' ? '#3c4a38b0' : '#fff9';
    pen.fillRect(0, 0, size, size);
  });
}

export class Sprites {
  private readonly kept = new Map<string, Sprite>();
  private readonly ruler = document.createElement('canvas').getContext('2d') as Pen;

  get(key: string, make: () => Sprite): Sprite {
    let sprite = this.kept.get(key);
    if (!sprite) {
      if (this.kept.size >= MAX_SPRITES) this.kept.delete(this.kept.keys().next().value as string);
      sprite = make();
      this.kept.set(key, sprite);
    }
    return sprite;
  }

  /** Outlined, or on a plate of the colour `backing`. */
  text(text: string, colour: string, size: number, backing?: string): Sprite {
    return this.get(`text ${colour} ${size} ${backing} ${text}`, () => {
      const font = `600 ${size}px system-ui, sans-serif`;
      this.ruler.font = font;
      const [width, height] = [this.ruler.measureText(text).width + size, size * (backing ? 1.8 : 1.4)];
      return paint(width, height, (pen) => {
        Object.assign(pen, { font, textAlign: 'center', textBaseline: 'middle', lineWidth: size / 4 });
        if (backing) {
          pen.fillStyle = backing;
          pen.roundRect(0, 0, width, height, size / 2);
          pen.fill();
        } else {
          pen.strokeStyle = '#10140fe0';
          pen.strokeText(text, width / 2, height / 2);
        }
        pen.fillStyle = colour;
        pen.fillText(text, width / 2, height / 2);
      });
    });
  }

  clear(): void {
    this.kept.clear();
  }
}
