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

export function logScriptNews(log: Logger): Listener {
  return (news) => {
    if (news.kind === 'enteredPhase' || news.kind === 'timedOut') return;
    if (news.kind === 'resumed') return log.info({ script: news.script }, 'a script is tried again');
    if (news.kind === 'loaded') return log.info({ file: news.file, names: news.names }, 'script file loaded');
    if (news.kind === 'unloaded') return log.info({ file: news.file }, 'script file unloaded');
    if (news.kind === 'attached')
      return log.info({ script: news.script, monsters: news.monsters }, 'behaviour attached');
    const [level, message] = PROBLEMS[news.kind];
    const { file, line, column } = news.problem;
    const script = ('script' in news && news.script) || undefined;
    const pauseMs = 'pauseMs' in news ? news.pauseMs : undefined;
    log[level]({ script, file, line, column, problem: describeScriptProblem(news.problem), pauseMs }, message);
  };
}
