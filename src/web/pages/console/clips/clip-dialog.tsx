import type { VNode } from 'preact';
import {
  LEAST_CLIP_RADIUS,
  MOST_CLIP_MINUTES,
  MOST_CLIP_RADIUS,
  USUAL_CLIP_MINUTES,
} from '../../../../messages/clips.ts';
import { MAP_EDGE } from '../../../../tables/content.ts';
import { ConfirmDialog } from '../confirm-dialog.tsx';
import type { Spot } from '../map/camera.ts';

const USUAL_RADIUS = 8_000;

interface Props {
  /** A player's name, or the place to suggest. */
  readonly of: string | Spot;
  readonly onConfirm: (line: string) => void;
  readonly onClose: () => void;
}

const numberField = (label: string, name: string, value: number, min: number, max: number): VNode => (
  <label>
    {label}
    <input name={name} type="number" min={min} max={max} defaultValue={`${Math.round(value)}`} required />
  </label>
);

export function ClipDialog({ of, onConfirm, onClose }: Props): VNode {
  const isPlayer = typeof of === 'string';

  function confirm(form: FormData): void {
    // A number field lets "1e3" through, and a command does not.
    const [minutes, radius, x, z] = ['minutes', 'radius', 'x', 'z'].map((field) => Number(form.get(field)));
    onConfirm(isPlayer ? `/clip ${of} ${minutes} ${radius}` : `/clip_at ${minutes} ${radius} ${x},${z}`);
  }

  return (
    <ConfirmDialog
      verb="Clip"
      name={isPlayer ? of : 'a place'}
      effect="Moves, hits, deaths and what is said aloud are kept, to be watched under Clips. Players are not told."
      onConfirm={confirm}
      onClose={onClose}
    >
      {!isPlayer && numberField('Centre X', 'x', of.x, -MAP_EDGE, MAP_EDGE)}
      {!isPlayer && numberField('Centre Z', 'z', of.z, -MAP_EDGE, MAP_EDGE)}
      {numberField('Radius', 'radius', USUAL_RADIUS, LEAST_CLIP_RADIUS, MOST_CLIP_RADIUS)}
      {numberField('Minutes', 'minutes', USUAL_CLIP_MINUTES, 1, MOST_CLIP_MINUTES)}
    </ConfirmDialog>
  );
}
