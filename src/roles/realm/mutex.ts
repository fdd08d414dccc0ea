/** Entries, deletions and edits of one account's characters take turns, so that none sees another half done. */
export class Mutex {
  /** By account: the end of its latest turn. */
  private readonly latest = new Map<string, Promise<unknown>>();

  take<Result>(account: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.latest.get(account) ?? Promise.resolve()).then(work);
    const forget = (): void => {
      if (this.latest.get(account) === turn) this.latest.delete(account);
    };
    const turn = result.then(forget, forget);
    this.latest.set(account, turn);
    return result;
  }

  async allTaken(): Promise<void> {
    await Promise.all(this.latest.values());
  }
}
