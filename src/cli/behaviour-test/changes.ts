import { setTimeout as delay } from 'node:timers/promises';
import { stampOf } from '../../scripting/loader/files.ts';

const POLL_MS = 150;

/** Notices that files were saved, added or deleted. It polls, for the reasons that a shard does. */
export class FileChanges {
  private readonly list: () => Promise<string[]>;
  /** By path: the stamp as of the last change that was reported. */
  private known = new Map<string, string>();

  /** `list` returns the files to watch. It is called at every poll, so that new ones are found. */
  constructor(list: () => Promise<string[]>) {
    this.list = list;
  }

  /** Changes count from now. */
  async start(): Promise<void> {
    this.known = await this.snapshot();
  }

  /** Also watches a file that is not listed, from now. */
  async add(path: string): Promise<void> {
    const stamp = await stampOf(path);
    if (!this.known.has(path)) this.known.set(path, stamp);
  }

  /** Resolves to the changed files once they have stopped changing, or to none if it is aborted. */
  async next(signal: AbortSignal): Promise<string[]> {
    for (let last = ''; !signal.aborted; await delay(POLL_MS)) {
      const stamps = await this.snapshot();
      const changed = [...stamps].filter(([path, stamp]) => stamp !== this.known.get(path));
      const fingerprint = JSON.stringify(changed);
      if (changed.length > 0 && fingerprint === last) {
        this.known = stamps;
        return changed.map(([path]) => path);
      }
      last = fingerprint;
    }
    return [];
  }

  private async snapshot(): Promise<Map<string, string>> {
    const paths = [...new Set([...this.known.keys(), ...(await this.list())])];
    return new Map(await Promise.all(paths.map(async (path) => [path, await stampOf(path)] as const)));
  }
}
