import type { VNode } from 'preact';
import './slow-ticks.css';
import type { BusyPlace, SlowTick } from '../../../contracts/inspector.ts';
import { Button } from '../shared/buttons.tsx';
import { fetchSlowTicks } from './api.ts';
import { formatClock, formatCount, formatMs, formatNumber, formatPlace } from './format.ts';
import { usePolled } from './use-poll.ts';

const PAUSE_MS = 2_000;
const SYSTEMS_SHOWN = 6;
/** If CPU time is below this share of the tick, the shard was mostly waiting for a processor. */
const WAITING_SHARE = 0.6;

interface Actions {
  readonly onShow: (place: BusyPlace) => void;
}

/** Each zone of a cluster numbers its own ticks. */
const keyOf = ({ zone, tick }: SlowTick): string => `${zone} ${tick}`;

export function SlowTicksView({ budgetMs, onShow }: Actions & { readonly budgetMs: number }): VNode {
  const slow = usePolled('slow-ticks', PAUSE_MS, fetchSlowTicks, []);
  if (!slow) return <p class="empty">Asking the shard…</p>;
  const { count, latest, slowest } = slow;
  const isSlowest = (report: SlowTick): boolean => slowest !== undefined && keyOf(report) === keyOf(slowest);
  return (
    <div class="page">
      <h2>Slow ticks</h2>
      <p class={count > 0 ? 'faint' : 'empty panel'}>
        {count > 0 ? formatNumber(count) : 'No'} {count > 1 ? 'ticks have' : 'tick has'} taken more than {budgetMs} ms.
        {count > latest.length && ` These are the latest ${latest.length}, and the slowest.`}
      </p>
      <ul class="cards slow-ticks" aria-label="Slow ticks">
        {[...(slowest && !latest.some(isSlowest) ? [slowest] : []), ...latest].map((report) => (
          <SlowTickCard key={keyOf(report)} report={report} isSlowest={isSlowest(report)} onShow={onShow} />
        ))}
      </ul>
    </div>
  );
}

function SlowTickCard({ report, isSlowest, onShow }: Actions & { report: SlowTick; isSlowest: boolean }): VNode {
  const { at, busiest, cpuMs, gcMs, players, systems, tick, tickMs, zone } = report;
  return (
    <li class="panel">
      <header>
        <h3>{formatMs(tickMs)}</h3>
        {isSlowest && <span class="badge bad">Slowest</span>}
        <span class="faint">
          {formatClock(at)}, tick {tick}, {formatNumber(players)} in {zone ?? 'game'}
        </span>
      </header>
      <table aria-label="Time by system">
        <thead class="faint">
          <tr>
            <th scope="col">System</th>
            <th scope="col" colSpan={2}>
              Time
            </th>
            <th scope="col">Handled</th>
          </tr>
        </thead>
        <tbody>
          {systems.slice(0, SYSTEMS_SHOWN).map(({ name, ms, work }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <progress aria-label="Share of the tick" max={tickMs} value={ms} />
              </td>
              <td>{formatMs(ms)}</td>
              <td class="faint">{work > 0 && formatNumber(work)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="faint">
        {gcMs > 0 ? `Garbage collection took ${formatMs(gcMs)} of it.` : 'Garbage collection took none of it.'}
        {cpuMs < WAITING_SHARE * tickMs && ` The shard had a processor for only ${formatMs(cpuMs)}.`}
      </p>
      {busiest && (
        <footer>
          <p>
            Busiest at {formatPlace(busiest.x, busiest.z)}, with {formatCount(busiest.players, 'player')} and{' '}
            {formatCount(busiest.monsters, 'monster')}.
          </p>
          <Button label="Show on map" class="small" onClick={() => onShow(busiest)} />
        </footer>
      )}
    </li>
  );
}
