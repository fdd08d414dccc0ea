import { Random } from '../../src/base/random.ts';

export class Chance extends Random {
  oneIn(times: number) {
    return this.below(times) === 0;
  }

  /** Undefined from an empty list. */
  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.below(choices.length)];
  }
}
