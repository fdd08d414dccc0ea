// The feature's requests and events, for adapters too.
import type { Echo } from '../../components/pacing.ts';
import type { Point } from '../../src/tables/content.ts';

export interface MoveRequest {
  readonly kind: 'move';
  /** The character that the request says it is about, if it says. */
  readonly named?: number;
  readonly claim?: Point;
  /** Absent: stop. */
  readonly destination?: Point;
  readonly running: boolean;
  readonly echo?: Echo;
}

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    movement: MoveRequest;
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    movement:
      | {
          readonly kind: 'moved';
          readonly from: Point;
          readonly to: Point;
          readonly running: boolean;
          readonly echo: Echo | undefined;
        }
      | { readonly kind: 'halted'; readonly at: Point; readonly echo: Echo | undefined }
      | { readonly kind: 'turned'; readonly at: Point; readonly heading: number }
      /** Only for clients with `drawsDoors`, of the subject's instance. Unless it is whole, they have only opened or closed. */
      | { readonly kind: 'doorsChanged'; readonly isWhole: boolean }
      /** A teleport or a correction. */
      | { readonly kind: 'placed'; readonly at: Point };
  }
}
