import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Status } from '../../contracts.ts';
import { AccountsView } from './accounts-view.tsx';
import { AuditView } from './audit-view.tsx';
import { BansView } from './bans/bans-view.tsx';
import { BehavioursView, countScriptProblems } from './behaviours-view.tsx';
import { ChartsView } from './charts/charts-view.tsx';
import { ClipsView } from './clips/clips-view.tsx';
import { CommandDialog } from './commands/command-dialog.tsx';
import { CommandsView } from './commands/commands-view.tsx';
import { useCommands } from './commands/use-commands.ts';
import { EconomyView } from './economy/economy-view.tsx';
import { GuildsView } from './guilds/guilds-view.tsx';
import { Header } from './header.tsx';
import { HistoryView } from './history/history-view.tsx';
import { MapState } from './map/map-state.ts';
import { WorldView } from './map/world-view.tsx';
import { hashOf, Navigation, useView, type ViewName } from './navigation.tsx';
import { PlayersView } from './players/players-view.tsx';
import { SlowTicksView } from './slow-ticks-view.tsx';
import { useStatus } from './use-status.ts';

/** The frame round the views, and what outlives a change of view. */
export function Console(): VNode {
  const { status, isSilent } = useStatus();
  const { view, query, allowed } = useView(status);
  const commands = useCommands(status);
  const { notice, proposed } = commands;
  const [mapState] = useState(() => new MapState());
  // The browser's Back button must not leave a confirmation open over another view.
  useLayoutEffect(() => proposed && commands.withdraw(proposed.serial), [view, query]);

  function showOnMap(target: Parameters<MapState['visit']>[0]): void {
    mapState.visit(target);
    location.assign(hashOf('World'));
  }

  const views: Record<ViewName, (known: Status) => VNode> = {
    World: (known) => <WorldView mapState={mapState} status={known} />,
    Players: (known) => <PlayersView commands={commands} maxClipMinutes={known.maxClipMinutes} onShow={showOnMap} />,
    Accounts: () => <AccountsView query={query} commands={commands} />,
    Bans: () => <BansView commands={commands} />,
    Guilds: () => <GuildsView query={query} commands={commands} />,
    History: () => <HistoryView query={query} commands={commands} />,
    Economy: () => <EconomyView hasHistory={allowed.includes('History')} />,
    Clips: (known) => (
      <ClipsView query={query} commands={commands} maxMinutes={known.maxClipMinutes} place={mapState.camera} />
    ),
    Charts: (known) => <ChartsView status={known} />,
    'Slow ticks': (known) => <SlowTicksView budgetMs={known.budgetMs} onShow={showOnMap} />,
    Behaviours: (known) => <BehavioursView status={known} />,
    Audit: () => <AuditView />,
    Commands: (known) => <CommandsView rates={known.rates} commands={commands} />,
  };
  const faults = status ? countScriptProblems(status) : 0;
  const alarm = isSilent
    ? 'The shard does not answer. What you see is out of date. Trying again…'
    : status?.ailment && `Players are being turned away, because ${status.ailment}`;

  return (
    <div class="console">
      <Header status={status} isSilent={isSilent} />
      <Navigation view={view} allowed={allowed} scriptFaults={faults} />
      {alarm && (
        <p class="alarm" role="alert">
          {alarm}
        </p>
      )}
      <main key={view} aria-label={view} class={isSilent ? 'stale' : undefined}>
        {status ? views[view](status) : <p class="empty">Asking the shard…</p>}
      </main>
      <div class="toast" role="status" aria-label="Reply">
        {notice && <p class={notice.ok ? undefined : 'problem'}>{notice.text}</p>}
      </div>
      {proposed && (
        <CommandDialog
          key={proposed.serial}
          proposal={proposed.proposal}
          act={commands.act}
          onClose={() => commands.withdraw(proposed.serial)}
        />
      )}
    </div>
  );
}
