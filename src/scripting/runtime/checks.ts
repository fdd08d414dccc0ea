import { inspect } from 'node:util';
import type { z } from 'zod';
import type { MonsterTemplate } from '../../../components/monster.ts';
import { isPrey } from '../../../systems/combat/targets.ts';
import { findTemplate } from '../../../systems/spawning/monsters.ts';
import {
  areEnemies,
  factionOf,
  handleOf,
  instanceOf,
  isAlive,
  isMonster,
  isPlayer,
  NOBODY,
} from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import { isOnMap, MAP_EDGE, type Point } from '../../tables/content.ts';
import type { Place } from '../api/entities.ts';
import type { MonsterKey } from '../api/monster.ts';
import { findIssue, findUnknown, nameSchema } from '../api/schema.ts';
import { ENDED, find, findCreature, instanceAt, isLiving, pointOf } from './handles.ts';

/** Ten years, which a float still counts to the millisecond. */
const MAX_MS = 3.2e11;
const MAX_TEXT_LENGTH = 255;

/** Not an `Error`, because a stack is wanted only for the few refusals that are logged. */
export class BadArgument {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export function reject(message: string): never {
  throw new BadArgument(message);
}

const shown = (value: unknown): string =>
  inspect(value, { depth: 0, breakLength: Number.POSITIVE_INFINITY }).slice(0, 80);

export function checkNumber(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return reject(`${name} is ${shown(value)}, but must be a finite number from ${min} to ${max}`);
}

export function checkMs(name: string, value: unknown, min = 0): number {
  return checkNumber(name, value, min, MAX_MS);
}

export function checkCount(name: string, value: unknown, max: number): number {
  return Number.isInteger(checkNumber(name, value, 0, max))
    ? (value as number)
    : reject(`${name} is ${shown(value)}, but must be whole`);
}

export const MAX_POINTS = 1e9;

export const checkDistance = (name: string, value: unknown, min = 0): number => checkNumber(name, value, min, MAP_EDGE);

export function checkName(name: string, value: unknown): string {
  return (
    nameSchema.safeParse(value).data ?? reject(`${name} is ${shown(value)}, but must be 1 to 64 characters on one line`)
  );
}

export function checkText(value: unknown): string {
  if (typeof value !== 'string' || value === '') reject(`the text is ${shown(value)}`);
  return value.length <= MAX_TEXT_LENGTH
    ? value
    : reject(`the text has ${value.length} characters, but a line holds ${MAX_TEXT_LENGTH}; split it`);
}

export function checkType<Value>(name: string, value: Value, type: 'boolean' | 'string'): Value {
  return typeof value === type ? value : reject(`${name} is ${shown(value)}, but must be a ${type}`);
}

export function checkOptions(options: unknown, known: readonly string[]): void {
  if (options === undefined) return;
  if (typeof options !== 'object' || options === null)
    reject(`the options are ${shown(options)}, but must be an object with any of ${known.join(', ')}`);
  const unknown = findUnknown('option', options, known);
  if (unknown) reject(unknown);
}

/** Returns a handle, an X and a Z for each monster that is to move. */
export function checkMoves(world: World, ...lists: [rows: ArrayLike<number>, ...ArrayLike<number>[]]): Float64Array {
  const [rows, toX, toZ] = lists;
  if (!lists.every((list) => typeof list?.length === 'number') || rows.length > world.capacity)
    reject('it takes rows from world.rows, and two columns');
  const moves = new Float64Array(3 * rows.length);
  let end = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const x = toX[row];
    const z = toZ[row];
    if (!isMonster(world, row) || !isAlive(world, row)) reject(`${shown(row)} is not the row of a living monster`);
    if (Number.isNaN(x) || Number.isNaN(z)) continue;
    if (!(Math.abs(x) <= MAP_EDGE && Math.abs(z) <= MAP_EDGE))
      reject(`the place of row ${row} is ${shown({ x, z })}, but must be on the map`);
    moves[end++] = handleOf(world, row);
    moves[end++] = x;
    moves[end++] = z;
  }
  return moves.subarray(0, end);
}

export function checkBy<Value>(schema: z.ZodType, value: Value): Value {
  const issue = findIssue(schema, value);
  return issue === undefined ? value : reject(issue);
}

export function keyOf(key: number | string | { readonly name: string }): number | string {
  return typeof key === 'object' ? key?.name : key;
}

/** For a question, which has no way to be refused. */
export function unknown(noun: string, key: Parameters<typeof keyOf>[0]): never {
  throw new TypeError(`there is no ${noun} ${keyOf(key)}`);
}

/** For a definition. Without a height, it is at 0. */
export function checkNamedPlace({ content }: World, at: Place | string): Point {
  if (typeof at !== 'string') return { x: at.x, y: at.y ?? 0, z: at.z };
  return content.map?.places.get(at) ?? reject(`no map has a place named ${at}`);
}

/** Checks one action's entities and places, and remembers who must still be there when it is carried out. */
export class Checks {
  private readonly world: World;
  private readonly mustLive: unknown[] = [];
  private readonly mustStay: unknown[] = [];

  constructor(world: World) {
    this.world = world;
  }

  /** An earlier action of the same tick may have killed or removed one of them. */
  stillHold(): boolean {
    const { world } = this;
    return (
      this.mustLive.every((handle) => isLiving(world, handle)) &&
      this.mustStay.every((handle) => find(world, handle) !== NOBODY)
    );
  }

  creature(handle: unknown, { mayBeDead = false, role = 'creature' } = {}): number {
    if (typeof handle !== 'number' || handle === NOBODY)
      reject(`the ${role} is ${handle === NOBODY ? 'NOBODY' : shown(handle)}, which is no handle`);
    const creature = findCreature(this.world, handle);
    if (creature === NOBODY || !(mayBeDead || isAlive(this.world, creature))) {
      reject(`the ${role} is a dead handle: it has died or left; ask look.isAlive first`);
    }
    (mayBeDead ? this.mustStay : this.mustLive).push(handle);
    return creature;
  }

  monster(handle: unknown, { mayBeDead = false } = {}): number {
    const creature = this.creature(handle, { mayBeDead, role: 'monster' });
    return isMonster(this.world, creature) ? creature : reject('a player stands where the monster belongs');
  }

  /** Alive or dead. */
  player(handle: unknown): number {
    const creature = this.creature(handle, { mayBeDead: true, role: 'player' });
    return isPlayer(this.world, creature) ? creature : reject('a monster stands where the player belongs');
  }

  enemyOf(monster: number, handle: unknown): number {
    const creature = this.creature(handle, { role: 'enemy' });
    if (instanceOf(this.world, monster) !== instanceOf(this.world, creature))
      reject('the target is in another instance');
    if (!areEnemies(this.world, monster, creature))
      reject(`the target is an ally: both are in the faction ${factionOf(this.world, monster)}`);
    return isPrey(this.world, monster, creature) ? creature : reject('the target is a creature that nobody can attack');
  }

  /** `NOBODY` if it is not named, or has left. A hit or a kill should not be lost with its source. */
  source(handle: unknown): number {
    if (handle !== undefined && typeof handle !== 'number')
      reject(`the source is ${shown(handle)}, which is no handle`);
    return findCreature(this.world, handle);
  }

  /** A place with no height gets that of `beside`. */
  place(where: unknown, beside: number): Point {
    if (typeof where === 'string') return checkNamedPlace(this.world, where);
    const point = pointOf(this.world, where, this.world.components.Position.y[beside]);
    if (Object.values(point).every((part) => typeof part === 'number') && isOnMap(point)) return point;
    return reject(
      typeof where === 'number'
        ? 'the place is a dead handle: it has died or left'
        : `the place is ${shown(where)}, but must be finite and on the map`,
    );
  }

  /** That of a place. Undefined if the place does not say. */
  instance(where: unknown): number | undefined {
    if (typeof where === 'number') this.place(where, NOBODY);
    const instance = instanceAt(this.world, where);
    if (instance === ENDED) reject('the place is in an instance that has ended');
    if (instance) this.mustStay.push(handleOf(this.world, instance));
    return instance;
  }

  template(key: MonsterKey): MonsterTemplate {
    return findTemplate(this.world, keyOf(key)) ?? reject(`there is no monster ${shown(keyOf(key))}`);
  }
}
