import { type SchemaType, schema, t } from '@colyseus/schema';
import type { Player } from './player.ts';
import { ViewRoom } from './view-room.ts';
import type { Spot } from './walker.ts';

/** `startMs` lets a client who first sees a player in mid-trip work out how far it has come. */
const Trip = schema(
  { fromX: t.float32(), fromZ: t.float32(), toX: t.float32(), toZ: t.float32(), startMs: t.uint32() },
  'Trip',
);
type Trip = SchemaType<typeof Trip>;

const ClicksState = schema({ players: t.map(Trip).view() }, 'ClicksState');

/** The state changes only on a click, and clients work out the steps. */
export class ClicksRoom extends ViewRoom<Trip> {
  override state = new ClicksState();

  protected createEntry({ x, z }: Spot): Trip {
    return new Trip({ fromX: x, fromZ: z, toX: x, toZ: z, startMs: this.clock.elapsedTime });
  }

  protected override onClicked({ sync: trip, x, z, toX, toZ }: Player<Trip>): void {
    trip.fromX = x;
    trip.fromZ = z;
    trip.toX = toX;
    trip.toZ = toZ;
    trip.startMs = this.clock.elapsedTime;
  }
}
