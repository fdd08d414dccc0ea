import { type SchemaType, schema, t } from '@colyseus/schema';
import type { Player } from './player.ts';
import { ViewRoom } from './view-room.ts';
import type { Spot } from './walker.ts';

const Position = schema({ x: t.float32(), z: t.float32() }, 'Position');
type Position = SchemaType<typeof Position>;

const PositionsState = schema({ players: t.map(Position).view() }, 'PositionsState');

/** Positions are in the state, so every patch carries those of all who are walking in view. */
export class PositionsRoom extends ViewRoom<Position> {
  override state = new PositionsState();

  protected createEntry({ x, z }: Spot): Position {
    return new Position({ x, z });
  }

  protected override onStepped({ sync: position, x, z }: Player<Position>): void {
    position.x = x;
    position.z = z;
  }
}
