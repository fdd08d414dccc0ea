import type { Command } from 'commander';

type Loader = () => Promise<(program: Command) => void>;

const data: Loader = async () => (await import('./data.ts')).addDataCommands;

/** In the order that `--help` lists them. */
const LOADERS = new Map<string, Loader>([
  ['start', async () => (await import('./start.ts')).addStartCommand],
  ['cluster', async () => (await import('./supervisor/index.ts')).addClusterCommands],
  ['init', async () => (await import('./init.ts')).addInitCommand],
  ['admin', async () => (await import('./admin.ts')).addAdminCommand],
  ['audit', async () => (await import('./audit.ts')).addAuditCommand],
  ['account', async () => (await import('./account.ts')).addAccountCommands],
  ['address', async () => (await import('./sanctions.ts')).addAddressCommands],
  ['history', async () => (await import('./history.ts')).addHistoryCommand],
  ['backup', data],
  ['restore', data],
  ['db', data],
  ['content', async () => (await import('./content.ts')).addContentCommands],
  ['behaviour', async () => (await import('./behaviour.ts')).addBehaviourCommands],
  ['bench', async () => (await import('./bench.ts')).addBenchCommands],
  ['replay', async () => (await import('./replay.ts')).addReplayCommand],
  ['inspect', async () => (await import('./inspect.ts')).addInspectCommand],
]);

/** Loads only the wanted command, as imports dominate a short command's time. Help and unknown commands load them all. */
export async function addCommands(program: Command, wanted: string): Promise<void> {
  const loader = LOADERS.get(wanted);
  const loaders = loader ? [loader] : [...new Set(LOADERS.values())];
  for (const add of await Promise.all(loaders.map((load) => load()))) add(program);
}
