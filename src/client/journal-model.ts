import type { DialogView, JournalView, Mark, QuestView, TitleView } from '../contracts/journal.ts';
import {
  DIALOG_PREFIX,
  type DialogMessage,
  JOURNAL_LISTS,
  JOURNAL_PREFIX,
  type JournalMessage,
  PartReader,
} from '../protocols/aupacket/codec/quest-ui.ts';

/** The open dialog, quests and titles. It stays empty without the client's `hasQuestUi` option. */
export class JournalModel implements JournalView {
  dialog: DialogView | undefined;
  readonly quests = new Map<number, QuestView>();
  readonly titles = new Map<number, TitleView>();
  readonly marks = new Map<number, Mark>();
  readonly titleNames = new Map<number, string>();
  private readonly parts = new PartReader();

  /** Returns false if the add-on message is about something else. */
  apply(prefix: string | undefined, payload: Uint8Array | undefined): boolean {
    if (!payload || (prefix !== DIALOG_PREFIX && prefix !== JOURNAL_PREFIX)) return false;
    const message = this.parts.read(payload);
    if (message === undefined) return true;
    if (prefix === DIALOG_PREFIX) this.dialog = (message as DialogMessage) ?? undefined;
    else this.applyChanges(message as JournalMessage);
    return true;
  }

  private applyChanges(message: JournalMessage): void {
    for (const list of JOURNAL_LISTS) {
      const entries: Map<number, unknown> = this[list];
      if (message.isWhole) entries.clear();
      for (const [id, entry] of message[list] ?? []) {
        if (entry === null) entries.delete(id);
        else entries.set(id, entry);
      }
    }
  }
}
