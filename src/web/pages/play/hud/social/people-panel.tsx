import type { JSX } from 'preact';
import { type Game, PEOPLE_TABS, type PeopleTab } from '../../game/game.ts';
import { Panel } from '../panel.tsx';
import { FriendsTab, IgnoredTab } from './contact-tabs.tsx';
import { GuildTab } from './guild-tab.tsx';
import { PartyTab } from './party-tab.tsx';

const VIEWS = { Party: PartyTab, Guild: GuildTab, Friends: FriendsTab, Ignored: IgnoredTab };

export function PeoplePanel({ game, tab = 'Party' }: { game: Game; tab?: PeopleTab }): JSX.Element {
  const View = VIEWS[tab];
  return (
    <Panel game={game} title="People" class="people">
      <div class="tabs">
        {PEOPLE_TABS.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === tab}
            onClick={() => game.show({ kind: 'people', tab: name })}
          >
            {name}
          </button>
        ))}
      </div>
      <View game={game} />
    </Panel>
  );
}
