// What each chart shows.
import type { Sample, Status } from '../../../contracts.ts';
import { formatBriefly, formatMs, formatNumber } from '../format.ts';

export interface Line<Point = Sample> {
  readonly label: string;
  readonly colour: string;
  readonly isDashed?: boolean;
  readonly read: (sample: Point) => number;
}

/** `at` is in Unix milliseconds. */
export type Timed = { readonly at: number };

export interface ChartPlan<Point = Sample> {
  readonly title: string;
  readonly unit: string;
  readonly lines: readonly Line<Point>[];
  readonly format: (value: number) => string;
  /** Whether the y axis has only whole numbers. */
  readonly isCount?: boolean;
  /** For points that span days, and have no gaps. */
  readonly isLongTerm?: boolean;
}

export const [BLUE, GOLD, GREEN, VIOLET, RED, GREY] = [
  '#5fa8f0',
  '#e8b84a',
  '#62c073',
  '#c490f0',
  '#ef6a5e',
  '#8794a1',
];
const SECTION_COLOURS = [BLUE, GOLD, GREEN, VIOLET, RED, '#58d0cc', '#f09ac4'];

/** The largest `maxLines` parts each get a line, and the others share one. */
export function partLines<Point>(
  names: readonly string[],
  samples: readonly Point[],
  partsOf: (sample: Point) => Readonly<Record<string, number>>,
  maxLines = SECTION_COLOURS.length,
): Line<Point>[] {
  const partOf = (sample: Point, name: string): number =>
    Object.hasOwn(partsOf(sample), name) ? partsOf(sample)[name] : 0;
  const ranked = names
    .map((name) => ({ name, total: samples.reduce((sum, sample) => sum + partOf(sample, name), 0) }))
    .sort((a, b) => b.total - a.total)
    .map(({ name }) => name);
  // Sorted by name, so that two parts keep their colours when they swap ranks.
  const lines = ranked
    .slice(0, maxLines)
    .sort()
    .map(
      (name, at): Line<Point> => ({ label: name, colour: SECTION_COLOURS[at], read: (sample) => partOf(sample, name) }),
    );
  const others = ranked.slice(maxLines);
  if (others.length === 0) return lines;
  const read = (sample: Point): number => others.reduce((sum, name) => sum + partOf(sample, name), 0);
  return [...lines, { label: `${others.length} more`, colour: GREY, read }];
}

export function tickCharts(
  { budgetMs, scripts }: Status,
  samples: readonly Sample[],
  maxSections = SECTION_COLOURS.length,
): ChartPlan[] {
  const behaviours = scripts.filter(({ kind }) => kind === 'behaviour').map(({ section }) => section);
  const systems = Object.keys(samples.at(-1)?.sectionsMs ?? {}).filter((name) => !behaviours.includes(name));
  const sectionLines = (names: readonly string[]): Line[] =>
    partLines(names, samples, ({ sectionsMs }) => sectionsMs, maxSections);
  const inMs = { unit: 'ms', format: formatMs };
  return [
    {
      ...inMs,
      title: 'Tick time',
      lines: [
        { label: 'mean', colour: BLUE, read: ({ meanTickMs }) => meanTickMs },
        { label: 'longest', colour: GOLD, read: ({ maxTickMs }) => maxTickMs },
        { label: 'budget', colour: RED, isDashed: true, read: () => budgetMs },
      ],
    },
    { ...inMs, title: 'By system', lines: sectionLines(systems) },
    { ...inMs, title: 'By behaviour', lines: sectionLines(behaviours) },
  ];
}

export const LOAD_CHARTS: readonly ChartPlan[] = [
  {
    title: 'Players',
    unit: 'online',
    format: formatNumber,
    isCount: true,
    lines: [{ label: 'online', colour: BLUE, read: ({ players }) => players }],
  },
  {
    title: 'Traffic',
    unit: 'kB/s',
    format: (kilobytes) => `${formatBriefly(kilobytes)} kB/s`,
    lines: [
      { label: 'out', colour: GOLD, read: ({ bytesOutPerSecond }) => bytesOutPerSecond / 1_000 },
      { label: 'in', colour: GREEN, read: ({ bytesInPerSecond }) => bytesInPerSecond / 1_000 },
    ],
  },
  {
    title: 'Memory',
    unit: 'MiB',
    format: (mebibytes) => `${formatNumber(mebibytes)} MiB`,
    lines: [{ label: 'resident', colour: VIOLET, read: ({ rssMb }) => rssMb }],
  },
];
