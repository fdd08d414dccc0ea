// The commands that make, list and remove schedules.
import { GM_COMMANDS, isGmCommand, splitCommand, usageLineOf } from '../../../contracts/gm-commands.ts';
import { type ParameterList, readArguments } from '../../../contracts/gm-parameters.ts';
import { nextRunOf } from '../scheduler.ts';
import type { Schedule } from '../store/records.ts';
import { type Call, type Handlers, refuse } from './call.ts';

const MAX_SCHEDULES = 50;
const MAX_LENGTH = 500;

export const SCHEDULE_HANDLERS = {
  async schedule(call, { name, when, timeZone, line }) {
    const { account: maker, gmLevel: level, scheduler, store } = call;
    if (!/^[\w-]{1,32}$/.test(name)) refuse("A schedule's name is 1 to 32 of ASCII letters, digits, _ and -.");
    if (when.length + line.length > MAX_LENGTH) refuse(`A schedule has at most ${MAX_LENGTH} characters.`);
    checkTime({ when, timeZone }, store.now());
    await checkLine(call, line);
    const createdAt = new Date(store.now()).toISOString();
    const schedule = { name, when, timeZone, line, maker, level, createdAt, doneUntil: createdAt };
    await scheduler.update(name, (other) => {
      if (other) refuse(`There is a schedule named ${name}. Remove it first with /unschedule.`);
      if (scheduler.list().length >= MAX_SCHEDULES) refuse(`There are ${MAX_SCHEDULES} schedules. Remove one first.`);
      return schedule;
    });
    return describe(call, schedule);
  },

  schedules(call) {
    const lines = call.scheduler.list().map((schedule) => describe(call, schedule));
    return lines.length > 0 ? lines : 'There are no schedules.';
  },

  async unschedule({ gmLevel, scheduler }, { name }) {
    await scheduler.update(name, (schedule) => {
      if (!schedule) refuse(`There is no schedule named ${name}.`);
      if (schedule.level > gmLevel) refuse(`${name} was made at a higher GM level than yours.`);
      return undefined;
    });
    return `The schedule ${name} is removed.`;
  },
} satisfies Partial<Handlers>;

function checkTime(time: Pick<Schedule, 'when' | 'timeZone'>, now: number): void {
  const attempt = (when: string, advice: string): number => {
    try {
      return nextRunOf({ ...time, when }, now);
    } catch {
      return refuse(advice);
    }
  };
  // Without quotes, cron's second field is taken for the time zone.
  if (/^[\d*]/.test(time.timeZone)) refuse('Put a time that has spaces in double quotes, and a time zone after it.');
  attempt('@daily', `${time.timeZone} is not a time zone. Give one such as UTC or Europe/Berlin.`);
  const advice = `${time.when} is not a time. Give cron's five fields, as in "0 18 * * fri", or one time, as in 2030-12-24T18:00.`;
  if (!Number.isFinite(attempt(time.when, advice))) refuse(`${time.when} is past, or never comes.`);
}

/** Finds now what would otherwise be refused when nobody is there to see it. */
async function checkLine({ gmLevel, order, settings }: Call, line: string): Promise<void> {
  if (!line.startsWith('/')) refuse(`A command begins with /, and ${line} does not.`);
  const { name, rest } = splitCommand(line);
  if (!isGmCommand(name)) {
    const help = await order({ kind: 'command', line: '/help', gmLevel });
    const isScripted = typeof help === 'object' && help.lines.some((one) => splitCommand(one).name === name);
    return isScripted ? undefined : refuse(`You have no command /${name}.`);
  }
  const { isSecret, parameters } = GM_COMMANDS[name];
  if (gmLevel < settings[`gm.${name}`]) refuse(`/${name} needs GM level ${settings[`gm.${name}`]}.`);
  if (isSecret || name === 'schedule') refuse(`/${name} cannot be scheduled.`);
  if (!readArguments<ParameterList>(parameters, rest)) refuse(`Usage: ${usageLineOf(name)}`);
}

function describe({ gmLevel, scheduler }: Call, schedule: Schedule): string {
  const { last, level, line, maker, name, timeZone, when } = schedule;
  // Sweden writes times as ISO does.
  const local = (at: number): string =>
    new Date(at).toLocaleString('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const next = scheduler.nextRunOf(schedule);
  const outlook = Number.isFinite(next) ? `Next: ${local(next)}.` : 'It will not run again.';
  // Its line and its reply may hold what only that level may see.
  if (level > gmLevel) return `${name}: "${when}" ${timeZone} - made at GM level ${level}. ${outlook}`;
  return [
    `${name}: "${when}" ${timeZone} ${line} - by ${maker}.`,
    outlook,
    ...(last ? [`${last.ok ? 'Ran' : 'Refused'} ${local(Date.parse(last.at))}: ${last.reply}`] : []),
  ].join(' ');
}
