import type { JournalView } from '../../../../contracts/journal.ts';
import type { Route } from '../../../../contracts/realm.ts';
import type { World } from '../../../../engine/world.ts';
import { AddOnChannel, ExtensionOp, extension } from '../../codec/layouts/extension.ts';
import {
  DIALOG_PREFIX,
  type DialogMessage,
  encodeParts,
  JOURNAL_LISTS,
  JOURNAL_PREFIX,
  type JournalMessage,
} from '../../codec/quest-ui.ts';
import type { Outbox } from './outbox.ts';

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Sends dialogs and journals. Only clients with `quest-ui` get their events. */
export class QuestUi {
  private readonly world: World;
  private readonly out: Outbox;
  /** What each connection has, so that a kill costs one quest's bytes and not the whole journal's. */
  private readonly sent = new WeakMap<Route, JournalView>();

  constructor(world: World, out: Outbox) {
    this.world = world;
    this.out = out;
  }

  sendDialog(player: number): void {
    const { dialog, serial } = this.world.components.Conversation;
    const open = dialog[player];
    if (!open) return this.send(DIALOG_PREFIX, null);
    const { npcId, title, lines, hasHeading } = open;
    const choices = open.choices.map(({ label }) => label);
    this.send(DIALOG_PREFIX, { npcId, title, lines, hasHeading, choices, serial: serial[player] });
  }

  /** The first in a zone is whole, and brings the dialog, since one from the last zone can no longer be answered. */
  sendJournal(player: number, journal: JournalView): void {
    const route = this.routeOf(player);
    const before = this.sent.get(route);
    const changes: Record<string, [number, unknown][]> = {};
    for (const list of JOURNAL_LISTS) {
      const [was, now] = [before?.[list], journal[list]];
      for (const [id, entry] of now) if (!isSame(entry, was?.get(id))) (changes[list] ??= []).push([id, entry]);
      for (const id of was?.keys() ?? []) if (!now.has(id)) (changes[list] ??= []).push([id, null]);
    }
    this.sent.set(route, journal);
    if (!before || Object.keys(changes).length > 0) this.send(JOURNAL_PREFIX, { isWhole: !before, ...changes });
    if (!before) this.sendDialog(player);
  }

  /** For a client that has missed packets. */
  forget(player: number): void {
    this.sent.delete(this.routeOf(player));
  }

  private routeOf(player: number): Route {
    return this.world.components.Player.admission[player].route;
  }

  private send(prefix: string, message: DialogMessage | JournalMessage): void {
    for (const payload of encodeParts(message))
      this.out.packet(extension, { op: ExtensionOp.addOnReceive, prefix, channel: AddOnChannel.whisper, payload });
  }
}
