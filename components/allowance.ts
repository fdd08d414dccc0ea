import { defineComponent, f64, time } from '../src/ecs/component.ts';

/** How much of R-MOVE-7's allowance a player's position claims had used when it was last worked out. */
export const Allowance = defineComponent({
  used: f64({ handedOff: true }),
  settledAt: time({ saved: 'positionClaims' }),
  settledOdometer: f64(),
});
