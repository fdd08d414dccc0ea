import type { JSX } from 'preact';
import { Tabs } from '../../../shared/buttons.tsx';
import { type Game, PEOPLE_TABS, type PeopleTab } from '../../game/game.ts';
import { Panel } from '../panel.tsx';
import { FriendsTab, IgnoredTab } from './contact-tabs.tsx';
import { GuildTab } from './guild-tab.tsx';
import { PartyTab } from './party-tab.tsx';

const VIEWS = { Party: PartyTab, Guild: GuildTab, Friends: FriendsTab, Ignored: IgnoredTab };

export function PeoplePanel({ game, tab = 'Party' }: { game: Game; tab?: PeopleTab }): JSX.Element {
  const View = VIEWS[tab];
  const tabs = <Tabs names={PEOPLE_TABS} chosen={tab} onChoose={(name) => game.show({ kind: 'people', tab: name })} />;
  return (
    <Panel game={game} title="People" class="people" tabs={tabs}>
      <View game={game} />
    </Panel>
  );
}
