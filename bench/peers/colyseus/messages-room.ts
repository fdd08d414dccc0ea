import { EVENTS, encodeEvent, Kind } from './events.ts';
import { Outbox } from './outbox.ts';
import type { Player } from './player.ts';
import { WalkRoom } from './walk-room.ts';

/** Uses no Schema state. A click is encoded once, and each flush sends a client at most one message. */
export class MessagesRoom extends WalkRoom<Outbox> {
  protected createSync(): Outbox {
    return new Outbox();
  }

  show(viewer: Player<Outbox>, other: Player<Outbox>): void {
    viewer.sync.add(encodeEvent(Kind.appeared, other));
  }

  hide(viewer: Player<Outbox>, other: Player<Outbox>): void {
    viewer.sync.add(encodeEvent(Kind.vanished, other));
  }

  protected override onClicked(player: Player<Outbox>): void {
    const event = encodeEvent(Kind.moved, player);
    for (const viewer of player.seen) viewer.sync.add(event);
  }

  override onBeforePatch(): void {
    super.onBeforePatch();
    for (const { client, sync: outbox } of this.players) {
      if (outbox.length > 0) client.sendBytes(EVENTS, outbox.take());
    }
  }
}
