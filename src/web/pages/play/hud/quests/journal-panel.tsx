import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { QuestView, TitleView } from '../../../../../contracts/journal.ts';
import { Button, Tabs } from '../../../shared/buttons.tsx';
import { type Game, JOURNAL_TABS, type JournalTab } from '../../game/game.ts';
import { nextStepsOf, stepOf, takenQuests } from '../../game/quests.ts';
import { Panel } from '../panel.tsx';
import { Steps } from './steps.tsx';

/** In the order in which titles are listed. */
const STAGES = { ready: 'Ready', worn: 'Worn', owned: 'Earned', running: 'Under way', open: 'New' };
const ORDER = Object.keys(STAGES);

interface EntryProps {
  readonly task: QuestView | TitleView;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

function Entry({ task, startsOpen = false, children }: EntryProps): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (!startsOpen || !details.current) return;
    details.current.open = true;
    details.current.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <details ref={details} class="task" name="task" aria-label={task.name}>
      <summary>
        <b>{task.name}</b>
        <small class={task.stage}>{STAGES[task.stage]}</small>
      </summary>
      <div>
        {task.text && <p>{task.text}</p>}
        {children}
      </div>
    </details>
  );
}

function QuestEntry({ game, quest, startsOpen }: { game: Game; quest: QuestView; startsOpen: boolean }): JSX.Element {
  const { tid, name, stage, needsNoNpc, goals, reward, choices } = quest;
  const handIns = choices.length > 0 ? choices.map((choice) => `Hand in, for ${choice}`) : ['Hand in'];
  const isReady = stage === 'ready';
  const abandon = (): void =>
    game.confirm({
      title: `Abandon ${name}?`,
      effect: 'Its progress is lost.',
      confirmLabel: 'Abandon quest',
      onConfirm: () => game.client.journal.abandon(tid),
    });
  return (
    <Entry task={quest} startsOpen={startsOpen}>
      <Steps game={game} steps={[...goals.map(stepOf), ...(isReady && !needsNoNpc ? nextStepsOf(quest) : [])]} />
      {reward && <p class="reward">Reward: {reward}</p>}
      <div class="choices">
        {isReady &&
          needsNoNpc &&
          handIns.map((label, index) => (
            <Button label={label} class="primary" onClick={() => game.client.journal.handIn(tid, index)} />
          ))}
        {stage === 'open' ? (
          <Button label="Accept" class="primary" onClick={() => game.client.journal.accept(tid)} />
        ) : (
          <Button label="Abandon" onClick={abandon} />
        )}
      </div>
    </Entry>
  );
}

const TITLE_ACTIONS = {
  open: ['take', 'Work for it'],
  ready: ['claim', 'Claim'],
  owned: ['wear', 'Wear'],
  worn: ['takeOff', 'Take off'],
} as const;

function TitleEntry({ game, title }: { game: Game; title: TitleView }): JSX.Element {
  const { tid, name, stage, goals, price } = title;
  const giveUp = (): void =>
    game.confirm({
      title: `Give up ${name}?`,
      effect: 'Its progress is lost, and its price is not paid back.',
      confirmLabel: 'Give up title',
      onConfirm: () => game.client.journal.title('drop', tid),
    });
  return (
    <Entry task={title}>
      <Steps game={game} steps={goals.map(stepOf)} />
      {stage === 'open' && price && <p class="reward">Price: {price}</p>}
      <div class="choices">
        {stage === 'running' ? (
          <Button label="Give up" onClick={giveUp} />
        ) : (
          <Button
            label={TITLE_ACTIONS[stage][1]}
            class={stage === 'worn' ? '' : 'primary'}
            onClick={() => game.client.journal.title(TITLE_ACTIONS[stage][0], tid)}
          />
        )}
      </div>
    </Entry>
  );
}

/** `tid` is the quest to show first. */
export function JournalPanel({
  game,
  tab = 'Quests',
  tid,
}: {
  game: Game;
  tab?: JournalTab;
  tid?: number;
}): JSX.Element {
  const tabs = (
    <Tabs names={JOURNAL_TABS} chosen={tab} onChoose={(name) => game.show({ kind: 'journal', tab: name, tid })} />
  );
  const { journal } = game.model;
  const quests = [...takenQuests(game), ...[...journal.quests.values()].filter(({ stage }) => stage === 'open')];
  const entries =
    tab === 'Quests'
      ? quests.map((quest) => (
          <QuestEntry key={quest.tid} game={game} quest={quest} startsOpen={quest.tid === (tid ?? quests[0].tid)} />
        ))
      : [...journal.titles.values()]
          .sort((a, b) => ORDER.indexOf(a.stage) - ORDER.indexOf(b.stage))
          .map((title) => <TitleEntry key={title.tid} game={game} title={title} />);
  const none =
    tab === 'Quests' ? 'You have no quest. A villager under a gold ! has one.' : 'No title is open to you yet.';
  return (
    <Panel game={game} title="Journal" class="journal" tabs={tabs}>
      {entries.length > 0 ? entries : <small>{none}</small>}
    </Panel>
  );
}
