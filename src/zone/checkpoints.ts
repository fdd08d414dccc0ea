import type { Logger } from 'pino';
import { isPlayer } from '../engine/entities.ts';
import { stateOf } from '../engine/snapshots.ts';
import type { World } from '../engine/world.ts';
import type { CheckpointAnswer, Save, ZoneRequests } from '../messages/realm.ts';

/** Well inside the second that is promised: small checkpoints keep saving from making any one tick slow. */
const INTERVAL_MS = 100;
const RETRY_MS = 1_000;

/** The zone's only way of saving. One checkpoint is under way at a time, and what it fails to save joins the next. */
export class Checkpoints {
  /** Settles when the latest checkpoint has been answered. */
  answered: Promise<void> = Promise.resolve();
  private readonly world: World;
  private readonly realm: ZoneRequests;
  private readonly log: Logger;
  private readonly onStale: (id: number) => void;
  /** By character id. */
  private waiting = new Map<number, Save>();
  private isUnderWay = false;
  private isFailing = false;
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

  /** Call at the end of every tick. Gives the number of characters sent. */
  afterTick(): number {
    const { world } = this;
    for (const entity of world.retired) if (isPlayer(world, entity)) this.release(this.saveOf(entity));
    if (this.isUnderWay || world.now < this.dueAt) return 0;

    for (const player of world.unsaved.drain()) {
      const save = this.saveOf(player);
      this.waiting.set(save.id, save);
    }
    const { size } = this.waiting;
    if (size > 0) this.answered = this.send();
    return size;
  }

  private saveOf(player: number): Save {
    const { profile, epoch } = this.world.components.Player.admission[player];
    return { id: profile.id, epoch, state: stateOf(this.world, player), released: false };
  }

  private async send(): Promise<void> {
    const saves = [...this.waiting.values()];
    this.waiting = new Map();
    this.isUnderWay = true;
    this.dueAt = this.world.now + INTERVAL_MS;
    const answer = await this.realm.checkpoint({ zoneEpoch: this.world.epoch, number: ++this.number, saves });
    this.isUnderWay = false;
    this.report(answer);
    if (answer.status === 'saved') return;

    for (const save of saves) if (!this.waiting.has(save.id)) this.waiting.set(save.id, save);
    if (answer.status === 'failed') this.dueAt = this.world.now + RETRY_MS;
    else {
      for (const id of answer.stale) {
        this.waiting.delete(id);
        this.onStale(id);
      }
    }
  }

  private report(answer: CheckpointAnswer): void {
    if (answer.status === 'refused')
      this.log.error({ characters: answer.stale }, 'a checkpoint was refused for stale characters');
    if (answer.status === 'failed' && !this.isFailing)
      this.log.error({ cause: answer.cause }, 'saving failed, and is retried every second');
    if (answer.status === 'saved' && this.isFailing) this.log.info('saving works again');
    this.isFailing = answer.status === 'failed';
  }
}
