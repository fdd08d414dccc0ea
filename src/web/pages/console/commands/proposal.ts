export interface Field {
  readonly name: string;
  readonly label: string;
  readonly initial?: number;
  /** If present, the field takes a whole number in this range. */
  readonly range?: readonly [min: number, max: number];
  readonly isOptional?: boolean;
}

export type Values = Readonly<Record<string, string>>;

/** A command that is confirmed before it is sent. */
export interface Proposal {
  readonly verb: string;
  /** The name of the command's target. */
  readonly name: string;
  /** What goes before the name in the title, if not the verb. */
  readonly heading?: string;
  readonly effect: string;
  readonly isDestructive?: boolean;
  readonly fields?: readonly Field[];
  /** An optional field that was left empty is an empty string. */
  readonly lineFor: (values: Values) => string;
}
