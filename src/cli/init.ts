import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { STARTER_CONTENT } from '../tables/load.ts';
import { jsonOption } from './options.ts';
import { printLines } from './output.ts';
import { ignoreSecrets, projectFiles, refuseIfAnyExists, writeNewFiles } from './scaffolds.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a shard project: settings, a copy of the starter world, and a tsconfig for editors')
    .argument('<dir>', 'its folder, which need not exist')
    .addOption(jsonOption())
    .action((folder: string, options: { json?: boolean }) => {
      const content = join(folder, 'content');
      refuseIfAnyExists([content]);
      const files = [...writeNewFiles(folder, projectFiles()), ...ignoreSecrets(folder), content];
      cpSync(STARTER_CONTENT, content, { recursive: true });
      const lines = [`wrote ${files.join(', ')}`, `next, in ${folder}: aushard start, and aushard behaviour new NAME`];
      printLines(options, { files }, lines);
    });
}
