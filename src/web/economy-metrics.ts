import { Counter, Gauge, type Registry } from 'prom-client';
import { type GoldCause, type GoldFlows, netOf } from '../contracts/economy.ts';
import { CAUSES } from '../contracts/ledger-text.ts';

/** Each has a series from the start, or `increase` would miss its first gold. */
const GOLD_CAUSES: readonly GoldCause[] = [...CAUSES, 'unrecorded'];

/** There are no samples while `read` returns undefined. */
export function addEconomyMetrics(registry: Registry, read: () => GoldFlows | undefined): void {
  for (const side of ['made', 'destroyed'] as const) {
    const counter: Counter = new Counter({
      name: `aushard_gold_${side}_total`,
      help: `Gold ${side} since the store was created.`,
      labelNames: ['cause'],
      registers: [registry],
      collect() {
        const flows = read();
        counter.reset();
        if (flows) for (const cause of GOLD_CAUSES) counter.inc({ cause }, flows[side][cause] ?? 0);
      },
    });
  }
  const held: Gauge = new Gauge({
    name: 'aushard_gold_held',
    help: 'The gold of all characters.',
    registers: [registry],
    collect() {
      const flows = read();
      if (flows) held.set(netOf(flows));
      else held.remove();
    },
  });
}
