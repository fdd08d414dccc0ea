import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { printable } from '../../src/cli/output.ts';

test('a name cannot steer the terminal, or reverse the rest of its line', () => {
  assert.is(printable('é\x1b[2J\n\u202e\u061c한'), 'é\\x1b[2J\\x0a\\u202e\\u061c한');
});

test.run();
