import type { Logger } from 'pino';
import { describeScriptProblem } from '../../contracts/scripts.ts';
import type { Listener } from '../../scripting/runtime/script-events.ts';

const PROBLEMS = {
  notLoaded: ['error', 'a script file did not load; any earlier version keeps running'],
  threw: ['error', 'a script threw'],
  switchedOff: ['error', 'a script is switched off for a while, or until its file is saved'],
  fellBack: ['error', 'a new version of a script failed; the last good one runs until its file is saved'],
  refused: ['warn', "a script's action was refused"],
  mistake: ['warn', 'a script has a mistake'],
} as const;

export function logScriptNotifications(log: Logger): Listener {
  return (notification) => {
    if (notification.kind === 'enteredPhase' || notification.kind === 'timedOut') return;
    // A script's data has a key of its own, or a character's `level` would replace the line's.
    if (notification.kind === 'logged')
      return log[notification.level]({ script: notification.script, data: notification.data }, notification.message);
    if (notification.kind === 'resumed') return log.info({ script: notification.script }, 'a script is tried again');
    if (notification.kind === 'loaded')
      return log.info({ file: notification.file, names: notification.names }, 'script file loaded');
    if (notification.kind === 'unloaded') return log.info({ file: notification.file }, 'script file unloaded');
    if (notification.kind === 'leftOut')
      return log.info(
        { file: notification.file, spawn: notification.spawn },
        'script file left out, as the tables lack the spawn point that its onlyIf names',
      );
    if (notification.kind === 'attached')
      return log.info({ script: notification.script, monsters: notification.monsters }, 'behaviour attached');
    const [level, message] = PROBLEMS[notification.kind];
    const { file, line, column } = notification.problem;
    const script = ('script' in notification && notification.script) || undefined;
    const pauseMs = 'pauseMs' in notification ? notification.pauseMs : undefined;
    log[level]({ script, file, line, column, problem: describeScriptProblem(notification.problem), pauseMs }, message);
  };
}
