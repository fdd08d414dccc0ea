import type { Order, OrderOutcome, SendOrder } from '../../../contracts/orders.ts';
import { Mutex } from '../../../roles/realm/mutex.ts';
import type { Placement, Placements } from './placements.ts';
import type { ServingZone, ZoneRegistry } from './zone-registry.ts';

/** Sends each order to the zones that it concerns. One for a player who is between zones waits for it. */
export function routeOrders(zones: ZoneRegistry, placements: Placements): SendOrder {
  const mutex = new Mutex();
  const send = (zone: ServingZone | undefined, order: Order): Promise<OrderOutcome> =>
    zone?.call('order', order).catch(() => 'absent' as const) ?? Promise.resolve('absent');

  async function deliver(placement: Placement, order: Order): Promise<OrderOutcome> {
    if (order.kind !== 'tell' || (placement.zone && !placement.eviction)) return send(placement.zone, order);
    placements.say(placement, order.lines);
    return 'done';
  }

  function toPlayer(playerId: number, order: Order): Promise<OrderOutcome> {
    const placement = placements.of(playerId);
    if (!placement) return Promise.resolve('absent');
    return new Promise((resolve) => placements.afterHandoff(placement, () => resolve(deliver(placement, order))));
  }

  function spread(order: Order & { kind: 'news' }): void {
    const byZone = new Map<ServingZone, number[]>();
    for (const id of order.playerIds) {
      const { deferred, zone } = placements.of(id) ?? {};
      if (deferred) void toPlayer(id, { ...order, playerIds: [id] });
      else if (zone) byZone.set(zone, [...(byZone.get(zone) ?? []), id]);
    }
    for (const [zone, playerIds] of byZone) zone.tell('order', { ...order, playerIds });
  }

  /** A zone asks too before a handoff, but only after the order is done, when its sender has been answered. */
  async function isFeasible({ zone }: Placement, order: Order): Promise<boolean> {
    return order.kind !== 'moveTo' || !zone || zones.keeps(zone, order.place) || placements.canReach(order.place);
  }

  /** A player's orders take turns, so that none overtakes one that is being checked. */
  async function sendInOrder(playerId: number, order: Order): Promise<OrderOutcome> {
    const placement = placements.of(playerId);
    if (!placement) return 'absent';
    await new Promise<void>((resolve) => placements.afterHandoff(placement, resolve));
    const mayGo = await mutex.take(`${playerId}`, () => isFeasible(placement, order));
    return mayGo ? toPlayer(playerId, order) : 'unreachable';
  }

  async function moveToPlayer(playerId: number, otherId: number): Promise<OrderOutcome> {
    const place = await placements
      .of(otherId)
      ?.zone?.call('locate', { id: otherId })
      .catch(() => undefined);
    return place ? sendInOrder(playerId, { kind: 'moveTo', playerId, place }) : 'absent';
  }

  /** With no character to go by, the first zone that does not refuse it runs it. */
  async function commandAnyZone(order: Order): Promise<OrderOutcome> {
    let refusal: OrderOutcome = 'absent';
    for (const zone of zones.all()) {
      const outcome = await send(zone, order);
      if (typeof outcome === 'object' && outcome.ok) return outcome;
      if (typeof refusal !== 'object') refusal = outcome;
    }
    return refusal;
  }

  return async (order) => {
    if (order.kind === 'command') return order.callerId ? sendInOrder(order.callerId, order) : commandAnyZone(order);
    if (order.kind === 'moveToPlayer') return moveToPlayer(order.playerId, order.otherId);
    // A GM's last words must go before the eviction that follows them at once.
    if (order.kind === 'tell') return toPlayer(order.playerId, order);
    if ('playerId' in order) return sendInOrder(order.playerId, order);
    if (order.kind === 'news') spread(order);
    else for (const zone of zones.all()) zone.tell('order', order);
    return 'done';
  };
}
