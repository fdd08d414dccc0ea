import { defineComponent, i32, u8 } from '../src/ecs/component.ts';

/** The `seat` of a player without a connection, whose packets go nowhere. */
export const NO_SEAT = -1;

/** A client plays this entity. Both fields are copied from its route, for the fan-out loop. */
export const Connection = defineComponent({
  seat: i32({ hidden: true }),
  dialect: u8(),
});
