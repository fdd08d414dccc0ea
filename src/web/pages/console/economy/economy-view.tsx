import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_PLAY_DAYS, PARTIAL_NOTE } from '../../../../contracts/economy.ts';
import { Tabs } from '../../shared/buttons.tsx';
import { fetchEconomy } from '../api.ts';
import { usePolled } from '../use-poll.ts';
import { GoldCharts } from './gold-charts.tsx';
import { HasHistory, PlayTimes, Richest, Transfers } from './rankings.tsx';

const PAUSE_MS = 10_000;
const SPANS_DAYS: Record<string, number> = { '24 h': 1, '7 days': 7, '30 days': 30, '90 days': 90 };

export function EconomyView({ hasHistory }: { hasHistory: boolean }): VNode {
  const [span, setSpan] = useState('24 h');
  const days = SPANS_DAYS[span];
  const playDays = Math.min(days, MAX_PLAY_DAYS);
  const gold = usePolled('economy', PAUSE_MS, () => fetchEconomy('economy', days), [days]);
  const richest = usePolled('richest', PAUSE_MS, () => fetchEconomy('richest'), []);
  const transfers = usePolled('transfers', PAUSE_MS, () => fetchEconomy('transfers', days), [days]);
  const playtime = usePolled('playtime', 6 * PAUSE_MS, () => fetchEconomy('playtime', playDays), [playDays]);
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Economy</h2>
        <Tabs names={Object.keys(SPANS_DAYS)} chosen={span} onChoose={setSpan} />
      </div>
      {gold?.isPartial && <p class="bad">{PARTIAL_NOTE}</p>}
      {gold && <GoldCharts report={gold} />}
      <HasHistory.Provider value={hasHistory}>
        {transfers && <Transfers {...transfers} />}
        {richest && <Richest {...richest} />}
        {playtime && <PlayTimes {...playtime} days={playDays} />}
      </HasHistory.Provider>
    </div>
  );
}
