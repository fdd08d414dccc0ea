export interface Field {
  readonly name: string;
  readonly label: string;
  readonly initial?: number;
  /** It makes the field one for a whole number. */
  readonly range?: readonly [min: number, max: number];
  readonly isOptional?: boolean;
}

export type Values = Readonly<Record<string, string>>;

/** A command that is confirmed before it is sent. */
export interface Proposal {
  readonly verb: string;
  /** Whom or what it is done to. */
  readonly name: string;
  /** What goes before the name in the title, if not the verb. */
  readonly heading?: string;
  readonly effect: string;
  readonly isDestructive?: boolean;
  readonly fields?: readonly Field[];
  /** An optional field that was left empty is an empty string. */
  readonly lineFor: (values: Values) => string;
}
