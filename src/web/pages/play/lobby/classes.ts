// The protocol sends races and classes as numbers only.
import type { SeenCharacter } from '../../../../client/seen.ts';

const RACES: Record<number, string> = { 1: 'Human', 2: 'Orc', 3: 'Moon Elf', 4: 'Dragon Scion' };
const STYLES: Record<number, string> = {
  1: 'Fights up close, and can take a beating.',
  2: 'Shoots from a distance.',
  3: 'Mixes claws with sorcery.',
  4: 'Casts from a distance.',
};

export const raceOf = ({ race }: SeenCharacter): string => RACES[race] ?? '';

/** Race and class, or the race alone where it already ends with the class's name. */
export function raceAndClassOf(character: SeenCharacter, className = ''): string {
  const race = raceOf(character);
  return race.endsWith(className) ? race : `${race} ${className}`;
}

export const styleOf = (character: SeenCharacter): string => STYLES[character.class] ?? '';
