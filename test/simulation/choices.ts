// What a person picks its actions' names, places, counts and items from.
import { groundDistance } from '../../src/client/seen.ts';
import { MAP_EDGE } from '../../src/tables/content.ts';

/** Few, so that people want each other's, and take those of deleted characters. */
export const NAMES = 'Ann Bea Cat Dot Eve Fay Gus Hal Ivy Jon Kit Lou Max Ned Oli Pam Ray Sue Tom Una'.split(' ');

const HOSTILE_COUNTS = [0, -1, -(2 ** 31), 2 ** 31 - 1, 2 ** 29];

export const placeOf = ({ client: { model } }, seen = model.self) => model.positionOf(seen);
/** Those who doze are let be, or their minute would never pass. */
export function nameOf({ people, chance }) {
  const { clients, dozesFor } = chance.pick(people);
  return dozesFor > 0 ? 'Nobody' : (clients[0]?.model.self.name ?? chance.pick(NAMES));
}

export const countOf = ({ chance }) => chance.pick(chance.oneIn(4) ? HOSTILE_COUNTS : [1, 1, 2, 3, 5, 40]);

export function nearest(turn, candidates) {
  const distances = candidates.map((seen) => groundDistance(placeOf(turn, seen), placeOf(turn)));
  return candidates[distances.indexOf(Math.min(...distances))];
}

export function near({ chance }, { x, y, z }, radius) {
  const shifted = (from) => Math.max(-MAP_EDGE, Math.min(MAP_EDGE, from + chance.between(-radius, radius)));
  return { x: shifted(x), y, z: shifted(z) };
}

/** Mostly one of the candidates, and otherwise any item that anyone knows of, or none. */
export function idAmong({ chance, people }, candidates) {
  if (candidates.length > 0 && !chance.oneIn(10)) return chance.pick<any>(candidates).iid;
  return chance.pick([0, -1, 2 ** 31 - 1, ...(chance.pick(people).clients[0]?.model.items.keys() ?? [])]);
}

export const ownId = (turn, suits: (held) => boolean = () => true) =>
  idAmong(turn, turn.client.model.inventory().filter(suits));
