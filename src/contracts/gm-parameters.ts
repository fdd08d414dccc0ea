// The kinds of argument that GM commands take, and how a typed line becomes their values (R-GM-2).

import { trimSpaces } from '../base/text.ts';
import { MAP_EDGE } from '../tables/content.ts';
import type { Place } from './orders.ts';

export interface Parameter<Value> {
  /** Shown after the parameter's name in the usage line. */
  readonly hint?: string;
  readonly isOptional?: boolean;
  /** Consumes the rest of the line instead of one word. */
  readonly takesRest?: boolean;
  /** An optional parameter is skipped, leaving the word for the next one, unless the word matches this. */
  readonly begins?: RegExp;
  /** Returns undefined for a bad argument. */
  read(text: string): Value | undefined;
}

export type ParameterList = Readonly<Record<string, Parameter<unknown>>>;

export type Arguments<List extends ParameterList> = {
  readonly [Name in keyof List]: List[Name] extends Parameter<infer Value> ? Value : never;
};

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;
const WHOLE = /^[-+]?\d+$/;

function number(form: RegExp, min: number, max: number): Parameter<number> {
  return {
    hint: `${min}-${max}`,
    // Adding 0 turns -0 into 0.
    read: (text) => (form.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) + 0 : undefined),
  };
}

export const whole = (min: number, max: number): Parameter<number> => number(WHOLE, min, max);
export const decimal = (min: number, max: number): Parameter<number> => number(DECIMAL, min, max);
export const templateId: Parameter<number> = { ...whole(1, 2 ** 31 - 1), hint: undefined };
export const word: Parameter<string> = { read: (text) => text || undefined };
export const sentence: Parameter<string> = { ...word, takesRest: true };

const MINUTES_IN = { m: 1, h: 60, d: 1_440 };

/** Its value is in minutes. */
export const duration = (maxMinutes: number): Parameter<number> => ({
  hint: '90m, 48h or 7d',
  read(text) {
    const [, count, unit] = /^(\d+)([mhd])$/i.exec(text) ?? [];
    const minutes = unit ? Number(count) * MINUTES_IN[unit.toLowerCase() as keyof typeof MINUTES_IN] : 0;
    return minutes >= 1 && minutes <= maxMinutes ? minutes : undefined;
  },
});

/** Scripted monsters have names, which begin with a letter. */
export const tidOrName: Parameter<number | string> = {
  hint: 'TID or name',
  read: (text) => (/^\p{L}/u.test(text) ? text : templateId.read(text)),
};

const coordinate = decimal(-MAP_EDGE, MAP_EDGE);

export const place: Parameter<Place> = {
  hint: 'x,z or x,y,z',
  takesRest: true,
  read(text) {
    const parts = text.split(/ *, *| +/).map((part) => coordinate.read(unquoted(part)));
    const [x, y, z] = parts.length === 2 ? [parts[0], undefined, parts[1]] : parts;
    return x === undefined || z === undefined || parts.length > 3 || parts.includes(undefined)
      ? undefined
      : { x, y, z };
  },
};

export function optional<Value>(parameter: Parameter<Value>): Parameter<Value | undefined> {
  return { ...parameter, isOptional: true };
}

/** A command that ends with it only says what it would do, unless its last word is `confirm`. */
export const confirm: Parameter<true | undefined> = optional({ read: (text) => text === 'confirm' || undefined });

export function usageOf(list: ParameterList): string[] {
  return Object.entries(list).map(([name, { hint, isOptional }]) => {
    const label = hint ? `${name}: ${hint}` : name;
    return isOptional ? `[${label}]` : `<${label}>`;
  });
}

const unquoted = (text: string): string => /^"([^"]*)"$/.exec(text)?.[1] ?? text;

/** Returns undefined if an argument is bad, missing or left over. */
export function readArguments<List extends ParameterList>(list: List, line: string): Arguments<List> | undefined {
  const values: Record<string, unknown> = {};
  let rest = trimSpaces(line);
  for (const [name, parameter] of Object.entries(list)) {
    if (parameter.isOptional && (rest === '' || parameter.begins?.test(rest) === false)) continue;
    const argument = parameter.takesRest ? rest : /^("[^"]*"|[^ "]+)(?= |$)/.exec(rest)?.[0];
    if (argument === undefined) return undefined;
    values[name] = parameter.read(unquoted(argument));
    if (values[name] === undefined) return undefined;
    rest = trimSpaces(rest.slice(argument.length));
  }
  return rest === '' ? (values as Arguments<List>) : undefined;
}
