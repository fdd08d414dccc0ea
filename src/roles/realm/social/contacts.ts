import { isDeepStrictEqual } from 'node:util';
import { isCharacterName } from '../../../contracts/characters.ts';
import {
  BLOCKS,
  type Block,
  type Contact,
  type ContactChange,
  type ContactRefusal,
  type ContactRequest,
  MAX_CONTACTS,
} from '../../../contracts/social.ts';
import type { ContactRecord } from '../store/records.ts';
import type { SocialContext } from './context.ts';

/** R-FRIEND: each character's list of friends and ignored players. */
export class Contacts {
  private readonly context: SocialContext;

  constructor(context: SocialContext) {
    this.context = context;
  }

  async handle(playerId: number, request: ContactRequest): Promise<void> {
    const other = this.context.directory.find(request.name);
    const refusal =
      other === playerId || !isCharacterName(request.name)
        ? 'badName'
        : other === undefined
          ? 'absent'
          : await this.dispatch(playerId, other, request);
    if (refusal) this.context.directory.tell([playerId], { kind: 'contactRefused', reason: refusal });
  }

  listOf(playerId: number): Contact[] {
    return this.context.store.social.contactsOf(playerId).map((record) => this.describe(playerId, record));
  }

  /** Sends a player the changes to its contacts since its admission. */
  catchUp(playerId: number, known: readonly Contact[]): void {
    const list = this.listOf(playerId);
    const isSame = (a: Contact) => (b: Contact) => isDeepStrictEqual(a, { ...b, isOnline: a.isOnline });
    for (const old of known) if (!list.some(isSame(old))) this.tell(playerId, 'removed', old, old.name);
    for (const contact of list) {
      const old = known.find(isSame(contact));
      if (old?.isOnline !== contact.isOnline) this.tell(playerId, old ? 'cameOrWent' : 'added', contact);
    }
  }

  /** Tells everyone who lists this character as a friend that it has logged in or out. */
  announce(id: number): void {
    for (const { owner, record } of this.entriesFor(id))
      if (record.isFriend && !this.ignores(id, owner)) this.tell(owner, 'cameOrWent', record);
  }

  /** Returns every contact entry that refers to this character, with the list's owner, who may be offline. */
  entriesFor(id: number): { owner: number; record: ContactRecord }[] {
    const { store } = this.context;
    return store.social.listersOf(id).flatMap((owner) => {
      const record = store.social.contactOf(owner, id);
      return record ? [{ owner, record }] : [];
    });
  }

  tell(owner: number, change: ContactChange, record: ContactRecord, name?: string): void {
    const contact = this.describe(owner, record, name);
    this.context.directory.tell([owner], { kind: 'contact', change, contact });
    if (change !== 'removed') return;
    // Clients remove by name, which two may share while a renamed one is still in game (R-GM-11).
    const namesake = this.listOf(owner).find((other) => other.id !== contact.id && other.name === contact.name);
    if (namesake) this.tell(owner, 'added', namesake);
  }

  private async dispatch(playerId: number, other: number, request: ContactRequest): Promise<ContactRefusal | void> {
    const { store } = this.context;
    if (request.kind === 'ask') return this.ask(playerId, other);
    if (request.kind === 'accept') return this.accept(playerId, other);
    if (request.kind === 'decline') return this.decline(playerId, other);
    if (request.kind === 'ignore') return this.ignore(playerId, other, request.blocks);
    const record = store.social.contactOf(playerId, other);
    if (!record) return 'absent';
    if (request.kind === 'locate') return this.tell(playerId, 'located', record);
    if (request.kind === 'setBlocks') return this.put(playerId, 'blocksSet', { ...record, blocks: request.blocks });
    await store.transaction(() => store.social.removeContact(playerId, other));
    this.tell(playerId, 'removed', record);
    if (!record.isFriend) this.showPresence(playerId, other);
  }

  /** Updates the player's online status for `watcher`, whom the player has started or stopped ignoring. */
  private showPresence(playerId: number, watcher: number): void {
    const record = this.context.store.social.contactOf(watcher, playerId);
    if (record?.isFriend) this.tell(watcher, 'cameOrWent', record);
  }

  private refusalFor(owner: number, other: number, isFriend: boolean): ContactRefusal | undefined {
    const list = this.context.store.social.contactsOf(owner);
    if (list.some(({ id }) => id === other)) return 'alreadyListed';
    return list.filter((record) => record.isFriend === isFriend).length >= MAX_CONTACTS ? 'listFull' : undefined;
  }

  private ignores(owner: number, other: number): boolean {
    return this.context.store.social.contactOf(owner, other)?.isFriend === false;
  }

  private ask(playerId: number, other: number): ContactRefusal | void {
    const { directory, invitations } = this.context;
    const refusal = this.refusalFor(playerId, other, true) ?? (directory.isOnline(other) ? undefined : 'absent');
    if (refusal) return refusal;
    if (this.ignores(other, playerId) || !directory.accepts(other, 'friend', playerId))
      return directory.tell([playerId], { kind: 'friendship', step: 'declined', name: directory.nameOf(other) });
    invitations.add(other, 'friend', playerId);
    directory.tell([other], { kind: 'friendship', step: 'asked', name: directory.nameOf(playerId) });
  }

  private decline(playerId: number, other: number): void {
    const { directory, invitations } = this.context;
    if (invitations.take(playerId, 'friend', other) !== undefined)
      directory.tell([other], { kind: 'friendship', step: 'declined', name: directory.nameOf(playerId) });
  }

  private async accept(playerId: number, asker: number): Promise<ContactRefusal | void> {
    const { invitations, store } = this.context;
    if (invitations.take(playerId, 'friend', asker) === undefined || this.ignores(asker, playerId))
      return store.social.contactOf(playerId, asker) ? 'alreadyListed' : 'absent';
    // One of the two may still list the other from an earlier friendship.
    const additions = [
      { owner: playerId, id: asker },
      { owner: asker, id: playerId },
    ].filter(({ owner, id }) => !store.social.contactOf(owner, id)?.isFriend);
    const refusal = additions.map(({ owner, id }) => this.refusalFor(owner, id, true)).find(Boolean);
    if (refusal) return refusal;
    await store.transaction(() => {
      for (const { owner, id } of additions) store.social.putContact(owner, { id, isFriend: true, blocks: [] });
    });
    for (const { owner, id } of additions) this.tell(owner, 'added', { id, isFriend: true, blocks: [] });
  }

  private async ignore(playerId: number, id: number, blocks: readonly Block[]): Promise<ContactRefusal | void> {
    const record = { id, isFriend: false, blocks: blocks.length > 0 ? blocks : BLOCKS };
    const refusal = this.refusalFor(playerId, id, false);
    if (refusal) return refusal;
    await this.put(playerId, 'added', record);
    this.showPresence(playerId, id);
  }

  private async put(owner: number, change: ContactChange, record: ContactRecord): Promise<void> {
    const { invitations, store } = this.context;
    await store.transaction(() => store.social.putContact(owner, record));
    if (record.blocks.includes('invitations')) invitations.withdraw(owner, record.id);
    this.tell(owner, change, record);
  }

  /** Online status is shown only for friends, and never for one who ignores the list's owner. */
  private describe(owner: number, record: ContactRecord, name = this.context.directory.nameOf(record.id)): Contact {
    const isOnline = record.isFriend && this.context.directory.isOnline(record.id) && !this.ignores(record.id, owner);
    return { ...record, name, isOnline };
  }
}
