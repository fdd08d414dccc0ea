// What each chart shows.
import type { Sample, Status } from '../../../contracts.ts';
import { formatBriefly, formatMs, formatNumber } from '../format.ts';

export interface Line {
  readonly label: string;
  readonly colour: string;
  readonly isDashed?: boolean;
  readonly read: (sample: Sample) => number;
}

export interface ChartPlan {
  readonly title: string;
  readonly unit: string;
  readonly lines: readonly Line[];
  readonly format: (value: number) => string;
  /** Whether the y axis has only whole numbers. */
  readonly isCount?: boolean;
}

const [BLUE, GOLD, GREEN, VIOLET, RED, GREY] = ['#5fa8f0', '#e8b84a', '#62c073', '#c490f0', '#ef6a5e', '#8794a1'];
const SECTION_COLOURS = [BLUE, GOLD, GREEN, VIOLET, RED, '#58d0cc', '#f09ac4'];

/** The costliest `maxLines` sections each get a line, and the others share one. */
function sectionLines(names: readonly string[], samples: readonly Sample[], maxLines: number): Line[] {
  const msOf = ({ sectionsMs }: Sample, name: string): number =>
    Object.hasOwn(sectionsMs, name) ? sectionsMs[name] : 0;
  const ranked = names
    .map((name) => ({ name, totalMs: samples.reduce((sum, sample) => sum + msOf(sample, name), 0) }))
    .sort((a, b) => b.totalMs - a.totalMs)
    .map(({ name }) => name);
  // Sorted by name, so that two sections keep their colours when they swap ranks.
  const lines = ranked
    .slice(0, maxLines)
    .sort()
    .map((name, at): Line => ({ label: name, colour: SECTION_COLOURS[at], read: (sample) => msOf(sample, name) }));
  const others = ranked.slice(maxLines);
  if (others.length === 0) return lines;
  const read = (sample: Sample): number => others.reduce((sum, name) => sum + msOf(sample, name), 0);
  return [...lines, { label: `${others.length} more`, colour: GREY, read }];
}

export function tickCharts(
  { budgetMs, scripts }: Status,
  samples: readonly Sample[],
  maxSections = SECTION_COLOURS.length,
): ChartPlan[] {
  const behaviours = scripts.filter(({ kind }) => kind === 'behaviour').map(({ section }) => section);
  const systems = Object.keys(samples.at(-1)?.sectionsMs ?? {}).filter((name) => !behaviours.includes(name));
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
    { ...inMs, title: 'By system', lines: sectionLines(systems, samples, maxSections) },
    { ...inMs, title: 'By behaviour', lines: sectionLines(behaviours, samples, maxSections) },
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
