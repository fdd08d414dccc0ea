// The server's own add-on message: an area that is about to be struck.

/** Players cannot send a prefix that begins with `AC.`, so this one cannot be forged. */
export const DANGER_PREFIX = 'AC.telegraph';
const PAYLOAD_BYTES = 16;

export interface Danger {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
  readonly windUpMs: number;
}

export function encodeDanger({ x, z, radius, windUpMs }: Danger): Uint8Array {
  const view = new DataView(new ArrayBuffer(PAYLOAD_BYTES));
  for (const [index, value] of [x, z, radius, windUpMs].entries()) view.setFloat32(4 * index, value, true);
  return new Uint8Array(view.buffer);
}

export function decodeDanger(payload: Uint8Array): Danger | undefined {
  if (payload.length < PAYLOAD_BYTES) return undefined;
  const view = new DataView(payload.buffer, payload.byteOffset);
  const [x, z, radius, windUpMs] = [0, 1, 2, 3].map((index) => view.getFloat32(4 * index, true));
  return { x, z, radius, windUpMs };
}
