// Updates to and from a unit's behaviour component: moves, warps and control.
import { MalformedError } from '../../../base/errors.ts';
import { hexByte } from '../../common/codec/bytes.ts';
import type { Reader, Writer } from './values.ts';

export const STEP_MS = 33;
export const StepFlag = { stopped: 0x01, forward: 0x02 } as const;
export const FIRST_SEQUENCE = 0xff;
export const UpdateCode = { action: 0x04, control: 0x64, move: 0x65 } as const;
const Action = { walkTo: 0x01, spawn: 0x04, warp: 0x11 } as const;
const HAS_HIT_POINTS = 0x02;

/** `z` is height. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Step {
  readonly flags: number;
  /** In degrees: 0 faces +y, and 270 faces +x. */
  readonly heading: number;
  readonly x: number;
  readonly y: number;
}

export interface Move {
  readonly sequence: number;
  readonly steps: readonly Step[];
}

export type Update = { readonly hitPoints?: number } & (
  | ({ readonly update: 'move' } & Move)
  | { readonly update: 'control'; readonly isGiven: boolean }
  | ({ readonly update: 'spawn' | 'warp'; readonly sequence: number } & Place)
  | { readonly update: 'walkTo'; readonly sequence: number; readonly x: number; readonly y: number }
);

export function readMove(reader: Reader): Move {
  const readStep = (): Step => ({ flags: reader.u8(), heading: reader.fixed(), x: reader.fixed(), y: reader.fixed() });
  return { sequence: reader.u8(), steps: reader.list(reader.u8(), readStep) };
}

export function writeMove(out: Writer, { sequence, steps }: Move): void {
  out.u8(UpdateCode.move, sequence, steps.length);
  for (const { flags, heading, x, y } of steps) out.u8(flags).fixed(heading, x, y);
}

/** Reads an update and the optional hit points after it. */
export function readUpdate(reader: Reader): Update {
  const update = readChange(reader);
  return reader.u8() & HAS_HIT_POINTS ? { ...update, hitPoints: reader.fixed() } : update;
}

function readChange(reader: Reader): Update {
  const code = reader.u8();
  if (code === UpdateCode.move) return { update: 'move', ...readMove(reader) };
  if (code === UpdateCode.control) return { update: 'control', isGiven: reader.u8() !== 0 };
  if (code !== UpdateCode.action) throw new MalformedError(`${hexByte(code)} is no known update`);
  const action = reader.u8();
  const ground = { sequence: reader.u8(), x: reader.fixed(), y: reader.fixed() };
  if (action === Action.walkTo) return { update: 'walkTo', ...ground };
  if (action === Action.warp) return { update: 'warp', ...ground, z: reader.fixed() };
  if (action !== Action.spawn) throw new MalformedError(`${hexByte(action)} is no known action`);
  const [z] = [reader.fixed(), reader.u16()];
  return { update: 'spawn', ...ground, z };
}

export function writeUpdate(out: Writer, change: Update): void {
  if (change.update === 'move') writeMove(out, change);
  else if (change.update === 'control') out.u8(UpdateCode.control, change.isGiven ? 1 : 0);
  else {
    out.u8(UpdateCode.action, Action[change.update], change.sequence).fixed(change.x, change.y);
    if (change.update !== 'walkTo') out.fixed(change.z);
    if (change.update === 'spawn') out.u16(0);
  }
  if (change.hitPoints === undefined) out.u8(0);
  else out.u8(HAS_HIT_POINTS).fixed(change.hitPoints);
}
