/** Returns `array` if `length` items fit in it, and otherwise a copy with room for twice as many. */
export function withRoom<Items extends Uint8Array | Int32Array>(array: Items, length: number): Items {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => Items)(length * 2);
  grown.set(array);
  return grown;
}
