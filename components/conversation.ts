import { defineComponent, denseSet, object, u32 } from '../src/ecs/component.ts';

export interface Choice {
  readonly label: string;
  /** Called after the dialog has closed, so it may open another. */
  readonly pick?: () => void;
}

export interface Dialog {
  /** The NPC that the player must stay near, or 0. */
  readonly npcId: number;
  readonly title: string;
  readonly lines: readonly string[];
  /** The first line is a heading. */
  readonly hasHeading?: boolean;
  readonly choices: readonly Choice[];
}

export const Conversation = defineComponent({
  /** The dialog that the player may answer. */
  dialog: object<Dialog | undefined>({ summarise: (dialog) => dialog?.choices.map(({ label }) => label) }),
  /** Counts dialogs, so that a click on one that has been replaced chooses nothing. */
  serial: u32({ handedOff: true }),
  /** Those whose dialog has opened or closed in this tick. */
  changed: denseSet(),
});
