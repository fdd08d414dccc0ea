import type { JSX } from 'preact';
import { BOX, type Drawing, OUTLINE, OUTLINE_WIDTH } from './drawing.ts';

export function Picture({ of }: { of: Drawing }): JSX.Element {
  return (
    <svg class="picture" viewBox={`0 0 ${BOX} ${BOX}`} aria-hidden="true">
      {of.map(([colour, path, width]) => (
        <path
          d={path}
          fill={width ? 'none' : colour}
          stroke={width ? colour : OUTLINE}
          stroke-width={width ?? OUTLINE_WIDTH}
        />
      ))}
    </svg>
  );
}
