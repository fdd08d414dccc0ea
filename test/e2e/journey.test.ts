import { test } from 'uvu';
import { killShards } from '../support/command-line.ts';
import { journey, stopCleanly } from '../support/journey.ts';

test.after.each(killShards);

test('a new Knight hunts, levels up and loots in view of another player, and has it all after a restart', () =>
  journey([], stopCleanly));

test.run();
