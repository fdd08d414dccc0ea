/** A mutex for each key, such as an account name. Work under one key runs one at a time, in the order of arrival. */
export class Mutex {
  /** By key: a promise that resolves when the last queued work has ended. */
  private readonly latest = new Map<string, Promise<unknown>>();

  take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.latest.get(key) ?? Promise.resolve()).then(work);
    const release = (): void => {
      if (this.latest.get(key) === done) this.latest.delete(key);
    };
    const done = result.then(release, release);
    this.latest.set(key, done);
    return result;
  }

  /** Resolves when all the work queued so far has ended. */
  async allTaken(): Promise<void> {
    await Promise.all(this.latest.values());
  }
}
