import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * Takes the timing of hashing and of the disk away from the machine. The real work is done, but one job at a time and
 * after a number of ticks that the seed decides.
 */
export class SlowWork {
  private readonly lanes = new Map<string, any[]>();
  private tick = 0;
  private isPassing = false;

  /** Jobs of one lane keep their order. `plan` gives a job's wait in `ticks`, and may give an answer `instead`. */
  hold(lane: string, owner, method: string, plan: () => { ticks: number; instead?: unknown }) {
    const original = owner[method].bind(owner);
    const jobs = this.lanes.get(lane) ?? [];
    this.lanes.set(lane, jobs);
    owner[method] = (...args) => {
      if (this.isPassing) return original(...args);
      const { ticks, instead } = plan();
      return new Promise((resolve) => {
        const work = () => instead ?? original(...args);
        jobs.push({ method, args, askedAfterTick: this.tick, dueTick: this.tick + ticks, work, resolve });
      });
    };
  }

  beginTick(tick: number) {
    this.tick = tick;
  }

  /** Does all that is due. `inspect` sees each finished job before whoever asked for it does. */
  async catchUp(inspect: (job) => void) {
    for (let job = this.takeDue(); job; job = this.takeDue()) {
      // What a job calls is part of it.
      this.isPassing = true;
      const answer = await job.work();
      this.isPassing = false;
      // Answered first, or a failed inspection would leave the shard unable to stop. Whoever asked goes on only later.
      job.resolve(answer);
      inspect({ ...job, answer });
      await nextTurn();
    }
  }

  /** Lets everything through from now on. */
  release() {
    this.isPassing = true;
    for (const { work, resolve } of [...this.lanes.values()].flatMap((jobs) => jobs.splice(0))) resolve(work());
  }

  private takeDue() {
    return [...this.lanes.values()].find((jobs) => jobs[0]?.dueTick <= this.tick)?.shift();
  }
}
