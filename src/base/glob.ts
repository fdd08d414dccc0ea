/** Matches a whole text, with `*` standing for anything. */
export function patternOf(glob: string): RegExp {
  const literals = glob.split('*').map((part) => part.replace(/[^\w]/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`);
}
