export const findRepeated = <Key>(keys: readonly Key[]): Key | undefined =>
  keys.find((key, index) => keys.indexOf(key) !== index);
