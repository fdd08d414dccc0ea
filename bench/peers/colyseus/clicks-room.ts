import { type SchemaType, schema, t } from '@colyseus/schema';
import type { Player } from './player.ts';
import { ViewRoom } from './view-room.ts';
import type { Spot } from './walker.ts';

/** `startMs` lets a client that first sees a player in mid-move work out how far it has come. */
const Move = schema(
  { fromX: t.float32(), fromZ: t.float32(), toX: t.float32(), toZ: t.float32(), startMs: t.uint32() },
  'Move',
);
type Move = SchemaType<typeof Move>;

const ClicksState = schema({ players: t.map(Move).view() }, 'ClicksState');

/** The state changes only on a click, and clients work out the steps. */
export class ClicksRoom extends ViewRoom<Move> {
  override state = new ClicksState();

  protected createEntry({ x, z }: Spot): Move {
    return new Move({ fromX: x, fromZ: z, toX: x, toZ: z, startMs: this.clock.elapsedTime });
  }

  protected override onClicked({ sync: move, x, z, toX, toZ }: Player<Move>): void {
    move.fromX = x;
    move.fromZ = z;
    move.toX = toX;
    move.toZ = toZ;
    move.startMs = this.clock.elapsedTime;
  }
}
