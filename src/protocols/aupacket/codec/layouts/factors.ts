import { type Field, type Layout, layout, type Values } from '../codec.ts';
import { bytes, i32, mini } from '../fields.ts';

function integers<const Name extends string>(
  name: string,
  flagBytes: 1 | 2 | 4,
  names: readonly Name[],
): Layout<Record<Name, Field<number>>> {
  const fields = Object.fromEntries(names.map((field) => [field, i32]));
  return layout(name, flagBytes, fields as Record<Name, Field<number>>);
}

const POINTS = ['hp', 'mp', 'sp', 'expLow', 'expHigh', 'attackPoints', 'magicAttackPoints', 'magicIntensity'] as const;

const status = integers('factorStatus', 2, [
  'con',
  'str',
  'int',
  'dex',
  'cha',
  'luck',
  'wis',
  'level',
  'walkSpeed',
  'runSpeed',
  'unionRank',
  'murdererPoints',
  'mukzaPoints',
]);
const type = integers('factorType', 1, ['race', 'gender', 'class']);
const points = integers('factorPoints', 4, [
  ...POINTS,
  'aggro',
  'damageNormal',
  'damageMagic',
  'damageWater',
  'damageFire',
  'damageEarth',
  'damageAir',
  'damagePoison',
  'damageLightning',
  'damageIce',
  'bonusExp',
  'damageHeroic',
]);
const maxPoints = integers('factorMaxPoints', 2, [...POINTS, 'attackRating', 'defenseRating', 'baseExp']);
const recovery = integers('factorRecovery', 1, ['hp', 'mp', 'sp']);
const elements = integers('factorElements', 2, [
  'physical',
  'magic',
  'water',
  'fire',
  'earth',
  'air',
  'poison',
  'lightning',
  'ice',
  'physicalBlock',
  'skillBlock',
  'heroic',
  'heroicMelee',
  'heroicRanged',
  'heroicMagic',
]);
const attack = integers('factorAttack', 1, [
  'range',
  'hitRange',
  'speed',
  'skillCast',
  'skillDelay',
  'hitRate',
  'evadeRate',
  'dodgeRate',
]);
const item = integers('factorItem', 1, ['durability', 'hand', 'rank', 'physicalRank', 'maxDurability']);
const dirt = integers('factorDirt', 1, [
  'duration',
  'intensity',
  'range',
  'target',
  'skillLevel',
  'skillPoints',
  'skillExp',
  'heroicPoints',
]);
const price = integers('factorPrice', 1, ['npcPrice', 'playerPrice', 'moneyHigh', 'moneyLow']);

const branches = {
  status: mini(status),
  type: mini(type),
  points: mini(points),
  maxPoints: mini(maxPoints),
  recovery: mini(recovery),
  attributes: mini(elements),
  damage: mini(layout('factorDamage', 1, { min: mini(elements), max: mini(elements) })),
  defense: mini(layout('factorDefense', 1, { points: mini(elements), rate: mini(elements) })),
  attack: mini(attack),
  item: mini(item),
  dirt: mini(dirt),
  price: mini(price),
};

// A result inside a result stays raw bytes, so no packet can nest without end.
const effectiveFactors = layout('factors', 2, { result: bytes, ...branches });

export const factors = layout('factors', 2, { result: mini(effectiveFactors), ...branches });

export type FactorSet = Omit<Values<typeof factors>, 'result'>;

function filled<L extends Layout>(of: L, values: Values<L> | undefined): Values<L> {
  return { ...Object.fromEntries(of.names.map((name) => [name, 0])), ...values } as Values<L>;
}

/** `set` with every absent value present as 0. */
export function withEveryFactor(set: FactorSet): FactorSet {
  return {
    status: filled(status, set.status),
    type: filled(type, set.type),
    points: filled(points, set.points),
    maxPoints: filled(maxPoints, set.maxPoints),
    recovery: filled(recovery, set.recovery),
    attributes: filled(elements, set.attributes),
    damage: { min: filled(elements, set.damage?.min), max: filled(elements, set.damage?.max) },
    defense: { points: filled(elements, set.defense?.points), rate: filled(elements, set.defense?.rate) },
    attack: filled(attack, set.attack),
    item: filled(item, set.item),
    dirt: filled(dirt, set.dirt),
    price: filled(price, set.price),
  };
}
