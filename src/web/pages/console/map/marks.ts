import { MapMark } from '../../../../contracts/inspector.ts';

export interface MarkStyle {
  readonly mark: number;
  readonly label: string;
  readonly colour: string;
  /** In pixels, close up. */
  readonly radius: number;
  /** Drawn dimmed when there are many, so that players and fights stand out. */
  readonly isBackdrop?: boolean;
}

/** In drawing order, so the last lie on top. */
export const MARK_STYLES: readonly MarkStyle[] = [
  { mark: MapMark.corpse, label: 'Corpses', colour: '#66707c', radius: 3 },
  { mark: MapMark.ambient, label: 'Harmless', colour: '#5f9468', radius: 3, isBackdrop: true },
  { mark: MapMark.drop, label: 'Loot', colour: '#f2e86d', radius: 2.5 },
  { mark: MapMark.monster, label: 'Monsters', colour: '#c98f4e', radius: 4, isBackdrop: true },
  { mark: MapMark.npc, label: 'NPCs', colour: '#c490f0', radius: 4.5 },
  { mark: MapMark.fightingMonster, label: 'Fighting', colour: '#ff5a52', radius: 5 },
  { mark: MapMark.deadPlayer, label: 'Dead players', colour: '#d6dee8', radius: 4 },
  { mark: MapMark.player, label: 'Players', colour: '#5fb8ff', radius: 4.5 },
];
