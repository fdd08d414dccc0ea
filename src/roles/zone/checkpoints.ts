import type { Logger } from 'pino';
import { departureOf } from '../../../systems/handoff/handoff.ts';
import { nameOfItem } from '../../../systems/session/character-rules.ts';
import { type LedgerEntry, NO_CHARACTER } from '../../contracts/ledger.ts';
import type { Save, ZoneRequests } from '../../contracts/realm.ts';
import { findEntity, hasComponent, markUnsaved, NOBODY } from '../../engine/entities.ts';
import { savedStateOf } from '../../engine/snapshots.ts';
import type { World } from '../../engine/world.ts';

/** Well within the promise to lose at most a second of play. Small checkpoints also keep any one tick from being slow. */
const INTERVAL_MS = 100;
/** Longer in a cluster, where one realm thread writes the checkpoints of many zones. */
const CLUSTER_INTERVAL_MS = 400;
/** How long a process that is stopping waits for its last save. */
export const LAST_SAVE_SECONDS = 20;
const RETRY_MS = 1_000;
/** Bounds the ledger entries kept while saves fail or stall, since each retry encodes them all on the tick's thread. */
const MAX_ENTRIES_WAITING = 50_000;

/** The zone's only way of saving. One checkpoint is under way at a time, and what it fails to save joins the next. */
export class Checkpoints {
  /** Settles when the latest checkpoint has been answered. */
  answered: Promise<void> = Promise.resolve();
  isFailing = false;
  private readonly world: World;
  private readonly realm: ZoneRequests;
  private readonly log: Logger;
  private readonly onStale: (id: number) => void;
  /** By character id. */
  private waiting = new Map<number, Save>();
  private entries: LedgerEntry[] = [];
  private entriesLost = 0;
  private isUnderWay = false;
  private number = 0;
  private dueAt = 0;

  constructor(world: World, realm: ZoneRequests, log: Logger, onStale: (id: number) => void) {
    this.world = world;
    this.realm = realm;
    this.log = log;
    this.onStale = onStale;
  }

  /** Queues a character's last save. It goes at once, as its owner may be waiting to log in again. */
  release(save: Omit<Save, 'released'>): void {
    this.waiting.set(save.id, { ...save, released: true });
    if (!this.isFailing) this.dueAt = 0;
  }

  /** Call at the end of every tick. Returns the number of characters sent. */
  afterTick(): number {
    const { world } = this;
    if (world.bus.of('inventoryChanged').length > 0) this.appendLedgerEntries();
    for (const entity of world.retired) if (hasComponent(world, entity, 'Saved')) this.release(this.lastSaveOf(entity));
    return this.isUnderWay || world.now < this.dueAt ? 0 : this.sendChanges();
  }

  /** Saves a zone that has stopped ticking. Returns false if the realm could not save it; the caller may retry. */
  async sendLast(): Promise<boolean> {
    await this.answered;
    this.sendChanges();
    await this.answered;
    return this.waiting.size + this.world.unsavedStates.size === 0;
  }

  private sendChanges(): number {
    for (const player of this.world.components.Saved.unsaved.drain()) {
      const save = this.saveOf(player);
      this.waiting.set(save.id, save);
    }
    // A locked player joins every checkpoint, so that a realm that has restarted learns of it, and unlocks it.
    for (const { id, state } of this.waiting.values()) {
      const player = state.lock === undefined ? NOBODY : findEntity(this.world, id, 'Player');
      if (player !== NOBODY) markUnsaved(this.world, player);
    }
    const { size } = this.waiting;
    if (size + this.world.unsavedStates.size > 0) this.answered = this.send();
    return size;
  }

  private appendLedgerEntries(): void {
    const { bus, content } = this.world;
    const at = new Date().toISOString();
    for (const { entry } of bus.of('inventoryChanged')) {
      if ((this.isFailing || this.isUnderWay) && this.entries.length >= MAX_ENTRIES_WAITING) this.entriesLost++;
      else this.entries.push({ at, name: nameOfItem(content, entry.tid), ...entry });
    }
  }

  private saveOf(player: number): Save {
    const { profile, epoch } = this.world.components.Player.admission[player];
    return { id: profile.id, epoch, state: savedStateOf(this.world, player), released: false };
  }

  private lastSaveOf(player: number): Save {
    const [save, departure] = [this.saveOf(player), departureOf(this.world, player)];
    if (!departure) return save;
    return { ...save, state: { ...save.state, position: departure.position }, handoff: departure.handoff };
  }

  private async send(): Promise<void> {
    const saves = [...this.waiting.values()];
    const { entries } = this;
    const { savedStates, unsavedStates } = this.world;
    const states = [...unsavedStates].map((key) => [key, savedStates.get(key) as string] as const);
    unsavedStates.clear();
    this.waiting = new Map();
    this.entries = [];
    this.isUnderWay = true;
    this.dueAt = this.world.now + (this.world.area ? CLUSTER_INTERVAL_MS : INTERVAL_MS);
    const lost = this.entriesLost;
    const answer = await this.realm.checkpoint({
      zoneEpoch: this.world.epoch,
      number: ++this.number,
      saves,
      entries: lost > 0 ? [...entries, gapOf(lost)] : entries,
      states,
    });
    this.isUnderWay = false;
    this.isFailing = answer.status === 'failed';
    if (answer.status === 'saved') return this.reportGap(lost);

    for (const save of saves) if (!this.waiting.has(save.id)) this.waiting.set(save.id, save);
    for (const [key] of states) unsavedStates.add(key);
    this.entries = entries.concat(this.entries);
    if (answer.status === 'refused') return this.dropStale(answer.stale);
    this.entriesLost += this.entries.splice(MAX_ENTRIES_WAITING).length;
    this.dueAt = this.world.now + RETRY_MS;
  }

  private dropStale(stale: readonly number[]): void {
    this.log.error({ characters: stale }, 'a checkpoint was refused for stale characters');
    this.entries = this.entries.filter(({ characterId }) => !stale.includes(characterId));
    for (const id of stale) {
      this.waiting.delete(id);
      this.onStale(id);
    }
  }

  private reportGap(lost: number): void {
    this.entriesLost -= lost;
    if (lost > 0)
      this.log.error({ entries: lost }, 'the ledger has a gap from when saving failed; characters are whole');
  }
}

function gapOf(lost: number): LedgerEntry {
  const nobody = { characterId: NO_CHARACTER, character: '', tid: 0, name: '', left: 0 };
  return { ...nobody, at: new Date().toISOString(), cause: 'gap', change: lost };
}
