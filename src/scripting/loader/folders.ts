import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../base/errors.ts';
import type { ScriptChange } from '../../contracts/scripts.ts';
import { compile } from './compile.ts';
import { isInPackage, isScriptFile, listCode, stampOf } from './files.ts';

const POLL_MS = 150;
export const MAX_FILES = 1_000;

interface Snapshot {
  /** By script: the place of its folder. */
  readonly layers: ReadonlyMap<string, number>;
  /** By script, and by each file that one imports. */
  readonly stamps: ReadonlyMap<string, string>;
}

interface Built {
  /** By input: its stamp before the build began. Undefined for one that the build discovered. */
  readonly stamps: ReadonlyMap<string, string | undefined>;
  readonly outcome: string;
  readonly isBroken: boolean;
  readonly mustRetry?: boolean;
}

const fingerprintOf = ({ stamps }: Snapshot): string => JSON.stringify([...stamps]);

/**
 * Turns folders of scripts into changes for a zone. It polls, because change notices miss network drives, container
 * mounts, folders that do not exist yet and imports from elsewhere.
 */
export class ScriptFolders {
  private readonly folders: readonly string[];
  private readonly built = new Map<string, Built>();

  constructor(folders: readonly string[]) {
    this.folders = folders.map((folder) => resolve(folder));
  }

  /** Compiles whatever is new since the last call. */
  async changes(): Promise<ScriptChange[]> {
    return this.compileStale(await this.snapshot());
  }

  /** Reports each save once the files have stopped changing, as an editor may take several steps. */
  async watch(
    onChanges: (changes: ScriptChange[]) => void,
    onError: (error: Error) => void,
    signal: AbortSignal,
  ): Promise<void> {
    let [seen, taken, lastError] = ['', '', ''];
    while (!signal.aborted) {
      let changes: ScriptChange[] = [];
      try {
        const snapshot = await this.snapshot();
        const fingerprint = fingerprintOf(snapshot);
        if (fingerprint === seen && fingerprint !== taken) {
          changes = await this.compileStale(snapshot);
          if (![...this.built.values()].some(({ mustRetry }) => mustRetry)) taken = fingerprint;
        }
        [seen, lastError] = [fingerprint, ''];
      } catch (error) {
        if ((error as Error).message !== lastError) onError(error as Error);
        lastError = (error as Error).message;
      }
      if (changes.length > 0 && !signal.aborted) onChanges(changes);
      await delay(POLL_MS, undefined, { ref: false });
    }
  }

  private async snapshot(): Promise<Snapshot> {
    const layers = new Map<string, number>();
    for (const [layer, folder] of this.folders.entries()) {
      const files = await listCode(folder).catch((error: Error) => {
        throw new UserError(`cannot list the behaviours in ${folder} (${error.message}); check that it is readable`);
      });
      for (const path of files.filter(isScriptFile)) layers.set(path, layer);
      if (layers.size > MAX_FILES)
        throw new UserError(`${folder} makes more than ${MAX_FILES} scripts; is it the right folder?`);
    }
    const paths = [
      ...new Set([...layers.keys(), ...[...this.built.values()].flatMap(({ stamps }) => [...stamps.keys()])]),
    ].sort();
    const stamps = await Promise.all(paths.map(stampOf));
    return { layers, stamps: new Map(paths.map((path, index) => [path, stamps[index]])) };
  }

  private async compileStale(snapshot: Snapshot): Promise<ScriptChange[]> {
    const removed = [...this.built.keys()].filter((path) => !snapshot.layers.has(path));
    for (const path of removed) this.built.delete(path);
    const compiled = await Promise.all(
      [...snapshot.layers].map(([path, layer]) => this.compileIfStale(path, layer, snapshot)),
    );
    return [
      ...removed.map((path) => ({ kind: 'removed', path }) as const),
      ...compiled.flatMap((change) => change ?? []),
    ];
  }

  private async compileIfStale(path: string, layer: number, { stamps }: Snapshot): Promise<ScriptChange | undefined> {
    const before = this.built.get(path);
    const inputs = [...(before?.stamps ?? [])];
    const wasSaved = !before || inputs.some(([input, stamp]) => stamp !== undefined && stamp !== stamps.get(input));
    // A broken one may have lacked a file that is there now, and a newly found input may have changed unseen.
    if (!wasSaved && !before.isBroken && inputs.every(([, stamp]) => stamp !== undefined)) return undefined;

    const { change, inputs: found, mustRetry } = await compile(path, layer);
    const isBroken = change.kind === 'broken';
    const watched = [...found, ...(isBroken ? inputs.map(([input]) => input) : [])].filter(
      (input) => input === path || !isInPackage(input) || stamps.has(input),
    );
    const outcome = JSON.stringify(change);
    this.built.set(path, {
      stamps: new Map(watched.map((input) => [input, stamps.get(input)])),
      outcome,
      isBroken,
      mustRetry,
    });
    return wasSaved || outcome !== before.outcome ? change : undefined;
  }
}
