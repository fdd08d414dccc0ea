import type { System } from '../api/system.ts';

type Placed = Pick<System, 'name' | 'before' | 'after'>;

export interface Placement {
  /** In running order. A slot is the index of the built-in system that it runs before. */
  readonly placed: readonly { readonly name: string; readonly slot: number }[];
  /** By system: why it has no place. */
  readonly problems: ReadonlyMap<string, string>;
}

const listOf = (names: Placed['before']): readonly string[] => (typeof names === 'string' ? [names] : (names ?? []));

/** Finds each system a place among the built-in ones: next to those that it names, or at `defaultSlot`. */
export function placeSystems(systems: readonly Placed[], builtIns: readonly string[], defaultSlot: number): Placement {
  const problems = new Map<string, string>();
  const slotsOf = (names: Placed['before']): number[] =>
    listOf(names)
      .map((name) => builtIns.indexOf(name))
      .filter((index) => index >= 0);
  const names = (list: Placed['before'], other: Placed): boolean =>
    !builtIns.includes(other.name) && listOf(list).includes(other.name);
  const precedes = (a: Placed, b: Placed): boolean => names(a.before, b) || names(b.after, a);

  for (const { name, before, after } of systems) {
    const known = [...builtIns, ...systems.map((system) => system.name)];
    const unknown = [...listOf(before), ...listOf(after)].find((other) => !known.includes(other));
    if (unknown !== undefined) problems.set(name, `there is no system named ${unknown}; there are ${known.join(', ')}`);
  }

  const sorted: Placed[] = [];
  let left = systems.filter(({ name }) => !problems.has(name));
  for (let next: Placed | undefined; (next = left.find((system) => !left.some((other) => precedes(other, system)))); ) {
    sorted.push(next);
    left = left.filter((system) => system !== next);
  }
  for (const { name } of left)
    problems.set(name, `before and after go round in a circle among ${left.map((system) => system.name).join(', ')}`);

  const latest = new Map<Placed, number>();
  for (const system of sorted.toReversed()) {
    const followers = [...latest].filter(([other]) => precedes(system, other)).map(([, slot]) => slot);
    latest.set(system, Math.min(builtIns.length, ...slotsOf(system.before), ...followers));
  }

  const slots = new Map<Placed, number>();
  for (const system of sorted) {
    const afterBuiltIns = slotsOf(system.after).map((index) => index + 1);
    const earliest = Math.max(
      0,
      ...afterBuiltIns,
      ...[...slots].filter(([other]) => precedes(other, system)).map(([, slot]) => slot),
    );
    const last = latest.get(system) ?? 0;
    const wished = afterBuiltIns.length > 0 ? earliest : slotsOf(system.before).length > 0 ? last : defaultSlot;
    if (earliest > last)
      problems.set(system.name, `it cannot run both after ${builtIns[earliest - 1]} and before ${builtIns[last]}`);
    else slots.set(system, Math.min(last, Math.max(earliest, wished)));
  }
  return { placed: [...slots].map(([{ name }, slot]) => ({ name, slot })), problems };
}
