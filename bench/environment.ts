// What a benchmark ran on.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { z } from 'zod';

/** `npm run build` writes it in a clone. Asking git at run time would describe the checkout, and not the build. */
const COMMIT_FILE = new URL('./commit.json', import.meta.url);

export const environmentSchema = z.object({
  version: z.string(),
  commit: z.string().optional(),
  dirty: z.boolean().optional(),
  node: z.string(),
  host: z.object({ cpu: z.string(), cores: z.number(), platform: z.string() }),
});
export type Environment = z.infer<typeof environmentSchema>;

export function currentEnvironment(): Environment {
  const { version } = createRequire(import.meta.url)('aushard/package.json') as { version: string };
  const built = existsSync(COMMIT_FILE) ? (JSON.parse(readFileSync(COMMIT_FILE, 'utf8')) as object) : {};
  const cores = cpus();
  const platform = `${process.platform} ${process.arch}`;
  const host = { cpu: cores[0]?.model.trim() ?? 'unknown CPU', cores: cores.length, platform };
  return { version, ...built, node: process.versions.node, host };
}

export function describeBuild({ version, commit, dirty, node }: Environment): string {
  const source = commit ? `commit ${commit.slice(0, 7)}${dirty ? ' (dirty)' : ''}` : 'commit unknown';
  return `aushard ${version}, ${source}, Node ${node}`;
}

export const describeHost = ({ host }: Environment): string => `${host.cpu}, ${host.cores} cores, ${host.platform}`;
