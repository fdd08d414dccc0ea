import { encodeEvent, Kind, NEWS } from './news.ts';
import { Outbox } from './outbox.ts';
import type { Player } from './player.ts';
import { WalkRoom } from './walk-room.ts';

/** No state at all. A click is encoded once, and a client gets one message in a flush, or none if it has no news. */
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
      if (outbox.length > 0) client.sendBytes(NEWS, outbox.take());
    }
  }
}
