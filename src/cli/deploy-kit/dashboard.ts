// The Grafana dashboard.

/** `queries` are PromQL by legend, and `unit` is one of Grafana's. */
type Panel = readonly [title: string, unit: string, queries: Readonly<Record<string, string>>];

const JOB = '{job="$job"}';
const rate = (counter: string): string => `rate(${counter}${JOB}[$__rate_interval])`;
const quantile = (share: number, histogram: string, by = 'job'): string =>
  `histogram_quantile(${share}, sum by (le, ${by}) (${rate(`${histogram}_bucket`)}))`;
const goldByCause = (side: string): string => `sum by (cause) (increase(aushard_gold_${side}_total${JOB}[1h])) > 0`;

const PANELS: readonly Panel[] = [
  [
    'Players',
    'short',
    {
      'in game': `sum(aushard_players${JOB})`,
      queued: `sum(aushard_queued_players${JOB})`,
      connections: `sum(aushard_connections${JOB})`,
    },
  ],
  ['Tick', 's', { median: quantile(0.5, 'aushard_tick_seconds'), p99: quantile(0.99, 'aushard_tick_seconds') }],
  ['Slow ticks a minute', 'short', { 'over budget': `60 * sum(${rate('aushard_slow_ticks_total')})` }],
  [
    'Busiest systems, as a share of a core',
    'percentunit',
    { '{{system}}': `topk(8, sum by (system) (${rate('aushard_system_seconds_sum')}))` },
  ],
  [
    'Game traffic',
    'Bps',
    { sent: `sum(${rate('aushard_sent_bytes_total')})`, received: `sum(${rate('aushard_received_bytes_total')})` },
  ],
  ['Limit hits a minute', 'short', { '{{limit}}': `60 * sum by (limit) (${rate('aushard_limit_hits_total')}) > 0` }],
  ['Processor', 'percentunit', { '{{instance}}': rate('process_cpu_seconds_total') }],
  ['Memory', 'bytes', { '{{instance}}': `process_resident_memory_bytes${JOB}` }],
  ['Age of the newest backup', 's', { age: `time() - (aushard_last_backup_seconds${JOB} > 0)` }],
  [
    'State',
    'bool_yes_no',
    { 'store is writable': `aushard_store_writable${JOB}`, 'in maintenance': `aushard_maintenance${JOB}` },
  ],
  ['Gold made an hour', 'short', { '{{cause}}': goldByCause('made') }],
  ['Gold destroyed an hour', 'short', { '{{cause}}': goldByCause('destroyed') }],
  ['Cluster: players by zone', 'short', { '{{zone}}': `aushard_zone_players${JOB}` }],
  ['Cluster: p99 tick by zone', 's', { '{{zone}}': quantile(0.99, 'aushard_zone_tick_seconds', 'zone') }],
  [
    'Cluster: healthy processes',
    'short',
    { '{{role}}': `sum by (role) (aushard_process_info${JOB} and on (instance) aushard_process_healthy${JOB} == 1)` },
  ],
];

const datasource = { type: 'prometheus', uid: '$datasource' };
const [COLUMNS, WIDTH, HEIGHT] = [3, 8, 8];

export const DASHBOARD = {
  title: 'aushard',
  uid: 'aushard',
  schemaVersion: 39,
  refresh: '30s',
  time: { from: 'now-6h', to: 'now' },
  templating: {
    list: [
      { name: 'datasource', type: 'datasource', query: 'prometheus' },
      { name: 'job', type: 'query', datasource, query: 'label_values(aushard_players, job)', refresh: 1 },
    ],
  },
  panels: PANELS.map(([title, unit, queries], index) => ({
    id: index + 1,
    type: 'timeseries',
    title,
    datasource,
    gridPos: { x: WIDTH * (index % COLUMNS), y: HEIGHT * Math.floor(index / COLUMNS), w: WIDTH, h: HEIGHT },
    fieldConfig: { defaults: { unit, min: 0 }, overrides: [] },
    targets: Object.entries(queries).map(([legendFormat, expr], at) => ({ refId: 'ABC'[at], expr, legendFormat })),
  })),
};
