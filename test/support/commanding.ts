import { defineCommand } from 'aushard';
import { createArena } from 'aushard/testing';
import { STURDY } from './scripted.ts';

/** An arena with Ann in it. `inCommand` has her type a command that calls `work`, and gives what she was told. */
export function commanding(scripts = [], options = {}) {
  let next;
  const command = defineCommand({ name: 'do', run: (context) => next(context) });
  const arena = createArena({ scripts: [command, ...scripts], ...options });
  const ann = arena.addPlayer({ name: 'Ann', ...STURDY });
  const inCommand = (work) => {
    next = work;
    return ann.say('/do');
  };
  return { arena, ann, inCommand, command };
}
