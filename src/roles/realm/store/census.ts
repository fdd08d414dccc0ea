import { UserError } from '../../../base/errors.ts';
import { type Census, checkStore } from './check.ts';
import { storeFileOf } from './environment.ts';
import { DamageError } from './faults.ts';
import { runIsolated } from './isolate.ts';
import { scanHere } from './scan.ts';
import { Store } from './store.ts';

export interface Findings {
  readonly census: Census;
  /** The number of records that cannot be decoded. Each is among the problems. */
  readonly faults: number;
  /** The problems that no `restore --force` has accepted. */
  readonly newProblems: readonly string[];
}

/** The whole of `db check`, in a child process. Throws a `DamageError` if the store cannot even be read. */
export function takeCensus(dataFolder: string, unpackedFrom?: string, signal?: AbortSignal): Promise<Findings> {
  const file = storeFileOf(dataFolder);
  return runIsolated(import.meta.url, takeCensusHere, [dataFolder, unpackedFrom], { file, signal });
}

/** Returns a `DamageError` if the store has problems, or else `error`. A damaged record can pass the scan and fail later. */
export async function blameStore(dataFolder: string, error: unknown): Promise<unknown> {
  if (error instanceof UserError) return error;
  return takeCensus(dataFolder).then(
    ({ census: { problems } }) => (problems.length > 0 ? new DamageError(storeFileOf(dataFolder), problems[0]) : error),
    (failure: unknown) => (failure instanceof DamageError ? failure : error),
  );
}

export async function takeCensusHere(dataFolder: string, unpackedFrom: string | undefined): Promise<Findings> {
  const faults = await scanHere(dataFolder, { isWhole: true, onFault: 'count', unpackedFrom });
  const store = await Store.open(dataFolder, { unpackedFrom });
  const census = checkStore(store);
  const accepted = new Set(store.getMeta('acceptedProblems'));
  await store.close();
  if (faults > 0 && census.problems.length === 0) census.problems.push(`${faults} records cannot be read`);
  return { census, faults, newProblems: census.problems.filter((problem) => !accepted.has(problem)) };
}
