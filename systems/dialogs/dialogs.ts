// R-DIALOG: a text with choices, which a player answers by number.

import type { Dialog } from '../../components/conversation.ts';
import { isAlive, NOBODY } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { findNpcNear } from '../items/npcs.ts';
import { takeSocialTurn } from '../social/social-state.ts';

const CHOICES_PER_PAGE = 10;

export const hasQuestUi = (world: World, player: number): boolean =>
  world.components.Player.admission[player].route.hasQuestUi === true;

/** It replaces any that is open, and is shown at the end of the tick. Undefined closes that. */
export function showDialog(world: World, player: number, dialog: Dialog | undefined): void {
  const { Conversation } = world.components;
  if (dialog === Conversation.dialog[player]) return;
  Conversation.dialog[player] = dialog;
  Conversation.serial[player]++;
  Conversation.changed.add(player);
}

/** Returns false if the chat line is no answer. A bare number is one only while a dialog in chat has such a choice. */
export function answerDialog(world: World, player: number, line: string): boolean {
  const [, slash, number, serial] = /^(\/?)(\d{1,3})(?: +(\d{1,10}))? *$/.exec(line) ?? [];
  if (number === undefined) return false;
  const { Conversation } = world.components;
  const dialog = Conversation.dialog[player];
  const isCurrent = serial === undefined || Number(serial) === Conversation.serial[player];
  const choice = isCurrent && !Conversation.changed.has(player) ? dialog?.choices[Number(number) - 1] : undefined;
  const isInReach = !dialog?.npcId || findNpcNear(world, player, dialog.npcId) !== NOBODY;
  if (!slash && (!choice || !isInReach || serial !== undefined || hasQuestUi(world, player))) return false;
  if (!takeSocialTurn(world, player)) return true;

  if (!choice) tell(world, player, 'There is no such choice now.');
  else if (!isAlive(world, player)) tell(world, player, 'The dead cannot do that.');
  else if (!isInReach) tell(world, player, `You are too far from ${dialog?.title}.`);
  else {
    showDialog(world, player, undefined);
    choice.pick?.();
  }
  return true;
}

function firstPageOf(world: World, player: number, dialog: Dialog): Dialog {
  const { choices } = dialog;
  if (choices.length <= CHOICES_PER_PAGE) return dialog;
  const rest = { ...dialog, choices: choices.slice(CHOICES_PER_PAGE - 1) };
  const more = { label: 'More', pick: () => showDialog(world, player, rest) };
  return { ...dialog, choices: [...choices.slice(0, CHOICES_PER_PAGE - 1), more] };
}

function tellDialog(world: World, player: number, { title, lines: [first = '', ...rest], choices }: Dialog): void {
  const numbered = choices.map(({ label }, index) => `${index + 1}. ${label}`);
  const prompt = choices.length > 0 ? ['Type a number to choose.'] : [];
  for (const line of [[title, first].filter(Boolean).join(': '), ...rest, ...numbered, ...prompt])
    tell(world, player, line);
}

export const dialogs: System = {
  name: 'dialogs',
  run(world) {
    const { changed, dialog: open, serial } = world.components.Conversation;
    const players = changed.drain();
    for (const player of players) {
      const dialog = open[player] && firstPageOf(world, player, open[player]);
      open[player] = dialog;
      if (hasQuestUi(world, player))
        world.events.toSelf(player, { kind: 'dialogChanged', dialog, serial: serial[player] });
      else if (dialog) tellDialog(world, player, dialog);
    }
    return players.length;
  },
};
