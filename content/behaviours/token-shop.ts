import { defineComponent, defineNpc, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const TRAPPER = 179;
const [PROWLER_PELT, REDROOT_ELIXIR, BLUECAP_ELIXIR, HEARTWOOD_BAND] = [721, 232, 234, 214];
const REGULAR_AFTER = 3;

const Custom = defineComponent({ name: 'trapper-custom', saved: true, fields: { purchases: 0, hasBand: false } });

const pelts = (count: number) => ({ item: PROWLER_PELT, count });

/** Pelts are the only coin here. A regular is offered a ring, once. */
export default defineNpc({
  name: '<Trapper> Nessa Coldbrook',
  like: TRAPPER,
  at: { x: -459_955, y: 4_608.5, z: -72_219 },
  greeting: 'Keep your gold. I take prowler pelts.',
  shop({ player, world }) {
    const { purchases = 0, hasBand = false } = world.get(player, Custom) ?? {};
    return [
      { item: REDROOT_ELIXIR, count: 2, price: pelts(1) },
      { item: BLUECAP_ELIXIR, count: 2, price: pelts(1) },
      purchases >= REGULAR_AFTER && !hasBand && { item: HEARTWOOD_BAND, price: pelts(15) },
    ];
  },
  bought({ player, world }, { item }) {
    const { purchases = 0, hasBand = false } = world.get(player, Custom) ?? {};
    world.add(player, Custom, { purchases: purchases + 1, hasBand: hasBand || item === HEARTWOOD_BAND });
  },
});
