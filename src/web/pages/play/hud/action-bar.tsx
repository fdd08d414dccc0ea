import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { ItemType } from '../../../../tables/content.ts';
import { type Drawing, IVORY, oval, WOOD } from '../art/drawing.ts';
import { COINS, drawItem, pouch, sword } from '../art/items.ts';
import { Picture } from '../art/picture.tsx';
import { SCROLL } from '../art/quests.ts';
import { cast } from '../game/casting.ts';
import type { Game } from '../game/game.ts';
import { attackNearest, lootNearby, selectNextPlayer, talkToNearest } from '../game/orders.ts';
import { drink, potionsFor, type Restores, readyAtMs } from '../game/potions.ts';
import { SLOT_KEYS, skillsOnBar } from '../game/shortcuts.ts';
import { hotkeyOf, isTyping } from '../keyboard.ts';
import { CHOICE_KEYS } from './dialog-panel.tsx';

interface Action {
  readonly label: string;
  readonly key: string;
  readonly icon: Drawing;
  readonly restores?: Restores;
  readonly run: (game: Game) => void;
}

const potion = (label: string, key: string, restores: Restores): Action => ({
  label,
  key,
  restores,
  icon: drawItem(0, { name: label, itemType: ItemType.usable, [restores]: 1 }),
  run: (game) => drink(game, potionsFor(game, restores).at(0)),
});

const ACTIONS: readonly Action[] = [
  { label: 'Attack', key: 'A', icon: sword(), run: attackNearest },
  { label: 'Loot', key: 'S', icon: COINS, run: lootNearby },
  {
    label: 'Talk',
    key: 'T',
    icon: [
      [IVORY, 'M8 12h48v30H32L18 55V42H8Z'],
      [WOOD, 'M18 23h28M18 32h18', 3],
    ],
    run: talkToNearest,
  },
  potion('Health', '1', 'restoresHp'),
  potion('Mana', '2', 'restoresMp'),
  { label: 'Bag', key: 'B', icon: pouch('#b07a44'), run: (game) => game.toggle('bag') },
  { label: 'Quests', key: 'J', icon: SCROLL, run: (game) => game.toggle('journal') },
  {
    label: 'People',
    key: 'P',
    icon: [
      ['#6db8ff', `${oval(43, 20, 9)}M28 50q0-19 15-19t15 19Z`],
      [IVORY, `${oval(24, 23, 10)}M7 56q0-21 17-21t17 21Z`],
    ],
    run: (game) => game.toggle('people'),
  },
  { label: 'Menu', key: 'M', icon: [[IVORY, 'M14 18h36M14 32h36M14 46h36', 5]], run: (game) => game.toggle('menu') },
];

function PotionStock({ game, restores }: { game: Game; restores: Restores }): JSX.Element {
  const count = potionsFor(game, restores).reduce((sum, stack) => sum + stack.count, 0);
  const readyAt = readyAtMs(game, restores === 'restoresHp');
  const startWait = (shade: HTMLElement | null): void => {
    const duration = readyAt - game.model.clock();
    if (shade?.getAnimations().length === 0 && duration > 0)
      shade.animate({ transform: ['scaleY(1)', 'scaleY(0)'] }, duration);
  };
  return (
    <>
      <i key={readyAt} class="wait" ref={startWait} />
      <b class="count">{count}</b>
    </>
  );
}

export function ActionBar({ game }: { game: Game }): JSX.Element {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !game.isOnline || game.confirmation) return;
      if (event.key === 'Escape') return game.dismiss();
      if (isTyping()) return;
      const hotkey = hotkeyOf(event);
      const skill = skillsOnBar(game).find((_, index) => SLOT_KEYS[index] === hotkey);
      const dialog = game.panel?.kind === 'dialog' ? game.panel.dialog : undefined;
      const choice = CHOICE_KEYS.slice(0, dialog?.choices.length ?? 0).indexOf(hotkey);
      if (dialog && choice >= 0) game.client.journal.choose(dialog, choice);
      else if (skill) cast(game, skill);
      else if (hotkey === 'N') selectNextPlayer(game);
      else if (hotkey === 'K') game.toggle('skills');
      else ACTIONS.find(({ key }) => key === hotkey)?.run(game);
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [game]);

  return (
    // A click leaves the focus where it was, so that a potion does not interrupt a chat line.
    <nav class="actions" aria-label="Actions" onMouseDown={(event) => event.preventDefault()}>
      {ACTIONS.map(({ label, key, icon, restores, run }) => (
        <button
          key={key}
          type="button"
          aria-label={restores ? `${label} potion` : label}
          aria-keyshortcuts={key}
          onClick={() => run(game)}
        >
          <Picture of={icon} />
          {label}
          <kbd>{key}</kbd>
          {restores && <PotionStock game={game} restores={restores} />}
        </button>
      ))}
    </nav>
  );
}
