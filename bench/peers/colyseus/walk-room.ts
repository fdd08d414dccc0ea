import { type Client, Room } from '@colyseus/core';
import { TICK_MS, TICKS_PER_SECOND } from '../workload.ts';
import { CLICK, decodeClick } from './click.ts';
import { Interest, removeFrom, type SightListener } from './interest.ts';
import { Player } from './player.ts';
import { isInside, type Spot } from './walker.ts';

/** Each player is scanned every 400 ms, and an eighth of them in each tick. */
const SCAN_TICKS = 400 / TICK_MS;

export interface RoomSetup {
  readonly halfSide: number;
  readonly viewRadius: number;
  readonly flushTicks: number;
}

export interface RoomCounters {
  readonly players: number;
  readonly meanInView: number;
  readonly ticks: number;
  readonly flushes: number;
  readonly refusedClicks: number;
}

/** The game, which is the same in every style. A style decides only how clients are told of it. */
export abstract class WalkRoom<Sync> extends Room implements SightListener<Sync> {
  override autoDispose = false;
  protected readonly players: Player<Sync>[] = [];
  private interest!: Interest<Sync>;
  private halfSide = 0;
  private lastId = 0;
  private ticks = 0;
  private flushes = 0;
  private refusedClicks = 0;

  abstract show(viewer: Player<Sync>, other: Player<Sync>): void;
  abstract hide(viewer: Player<Sync>, other: Player<Sync>): void;
  protected abstract createSync(client: Client, start: Spot): Sync;
  protected onClicked?(player: Player<Sync>): void;
  protected onStepped?(player: Player<Sync>): void;

  override onCreate({ halfSide, viewRadius, flushTicks }: RoomSetup): void {
    this.halfSide = halfSide;
    this.interest = new Interest(halfSide, viewRadius, this);
    this.onMessageBytes(CLICK, (client: Client, bytes: Buffer) => this.click(client.userData, bytes));
    this.setFixedTimestep(() => this.tick(), TICKS_PER_SECOND);
    this.patchRate = flushTicks * TICK_MS;
  }

  override onJoin(client: Client, start: Spot): void {
    if (!isInside(start, this.halfSide)) throw new Error('A player must start inside the square.');
    const player = new Player(++this.lastId, client, start, this.createSync(client, start));
    client.userData = player;
    this.players.push(player);
    this.interest.place(player);
    this.interest.scan(player);
  }

  override onLeave(client: Client): void {
    const player: Player<Sync> | undefined = client.userData;
    if (!player) return;
    this.interest.remove(player);
    removeFrom(this.players, player);
  }

  override onBeforePatch(): void {
    this.flushes++;
  }

  count(): RoomCounters {
    const { players, ticks, flushes, refusedClicks } = this;
    const meanInView = players.reduce((sum, { seen }) => sum + seen.length / players.length, 0);
    return { players: players.length, meanInView, ticks, flushes, refusedClicks };
  }

  private click(player: Player<Sync>, bytes: Buffer): void {
    const destination = decodeClick(bytes);
    if (destination && isInside(destination, this.halfSide)) {
      player.headFor(destination);
      this.onClicked?.(player);
    } else {
      this.refusedClicks++;
    }
  }

  private tick(): void {
    const { players, interest } = this;
    for (const player of players) {
      if (!player.walk(TICK_MS)) continue;
      interest.place(player);
      this.onStepped?.(player);
    }
    for (let index = this.ticks % SCAN_TICKS; index < players.length; index += SCAN_TICKS)
      interest.scan(players[index]);
    this.ticks++;
  }
}
