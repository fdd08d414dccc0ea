import type { Mark } from '../../../../contracts/journal.ts';
import { type Drawing, GOLD, IVORY, OUTLINE, oval, STEEL, WOOD } from './drawing.ts';

const question = (colour: string): Drawing => {
  const hook = 'M20 19q1-11 12-11t12 10q0 6-7 10-5 3-5 9';
  return [
    [OUTLINE, `${hook}M32 53h.01`, 15],
    [colour, `${hook}M32 53h.01`, 10],
  ];
};

export const MARKS: Record<Mark, Drawing> = {
  open: [
    [OUTLINE, `M25 5h14l-3 34h-8Z${oval(32, 53, 5.5)}`, 6],
    [GOLD, `M25 5h14l-3 34h-8Z${oval(32, 53, 5.5)}`],
  ],
  running: question(STEEL),
  ready: question(GOLD),
};

export const SCROLL: Drawing = [
  [IVORY, 'M15 12h34v40H15Z'],
  ['#d9c79c', 'M13 7h38a4.5 4.5 0 0 1 0 9H13a4.5 4.5 0 0 1 0-9ZM13 48h38a4.5 4.5 0 0 1 0 9H13a4.5 4.5 0 0 1 0-9Z'],
  [WOOD, 'M22 24h20M22 32h20M22 40h12', 2.5],
];
