/** A column for what does not fit a typed array. It is filled ahead, because V8 turns a sparse array into a hash table. */
export function objectColumn<Value>(capacity: number): Value[] {
  const column: (Value | undefined)[] = [];
  column.length = capacity;
  return column.fill(undefined) as Value[];
}
