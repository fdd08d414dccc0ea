import { type Cause, type CharacterRecord, type LedgerEntry, referenceTo } from './ledger.ts';

/** By cause: its description, and the preposition before the other party's name. */
const PHRASES: Readonly<Record<Cause, readonly [string, string?]>> = {
  'starting-kit': ['starting kit'],
  looted: ['looted'],
  'picked-up': ['picked up', 'from'],
  dropped: ['dropped on the ground'],
  bought: ['bought', 'from'],
  sold: ['sold', 'to'],
  trained: ['trained', 'by'],
  fare: ['fare', 'to'],
  traded: ['traded', 'with'],
  undone: ['trade undone', 'with'],
  used: ['used'],
  destroyed: ['destroyed'],
  split: ['split', 'with'],
  merged: ['merged', 'with'],
  gm: ['GM command', 'by'],
  quest: ['quest', 'named'],
  title: ['paid', 'for the title'],
  script: ['script', 'named'],
  'character-deleted': ['deleted with the character'],
  restored: ['restored', 'by'],
  renamed: ['renamed', 'from'],
  gap: ['entries lost while saving failed'],
};

export const CAUSES = Object.keys(PHRASES) as Cause[];
export const isCause = (text: string): boolean => Object.hasOwn(PHRASES, text);

export function describeCause({ cause, other }: LedgerEntry): string {
  const [phrase, link] = PHRASES[cause];
  return other ? `${phrase} ${link} ${other}` : phrase;
}

export function describeCharacter({ id, name, account, formerNames, deletedAt }: CharacterRecord): string {
  const facts = [
    referenceTo(id),
    account === undefined ? 'account unknown' : `account ${account}`,
    formerNames.length > 0 && `formerly ${formerNames.join(', ')}`,
    deletedAt !== undefined && 'deleted',
  ];
  return `${name} (${facts.filter(Boolean).join('; ')})`;
}

export const describeBeginning = (at: string | undefined): string =>
  at === undefined ? 'The ledger is empty.' : `The ledger begins at ${at}, and has nothing from before.`;

export const describeGap = (at: string): string =>
  `Entries from just before ${at} may be missing, as saving had failed.`;
