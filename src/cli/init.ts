import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../base/errors.ts';
import { STARTER_CONTENT } from '../tables/load.ts';
import { writeDeployKit } from './deploy-kit/index.ts';
import { jsonOption } from './options.ts';
import { printLines } from './output.ts';
import { copyTypes, TYPES_FOLDER } from './project-types.ts';
import { ignoreSecrets, projectFiles, refuseIfAnyExists, tsconfigFile, writeIn, writeNewFiles } from './scaffolds.ts';

interface InitOptions {
  readonly types?: boolean;
  readonly deploy?: boolean;
  readonly json?: boolean;
}

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description(
      'write a shard project: settings, a copy of the starter world, types for editors, and files to deploy it',
    )
    .argument('<dir>', 'its folder, which need not exist')
    .option('--types', "only renew the editor's types, as after an upgrade; adds a tsconfig.json if there is none")
    .addOption(new Option('--deploy', 'only write the files that deploy/ lacks').conflicts('types'))
    .addOption(jsonOption())
    .action((folder: string, options: InitOptions) => {
      if (options.deploy) addDeployKit(folder, options);
      else (options.types ? renewTypes : createProject)(folder, options);
    });
}

function createProject(folder: string, options: InitOptions): void {
  const content = join(folder, 'content');
  refuseIfAnyExists([content]);
  const files = [...writeNewFiles(folder, projectFiles()), ...ignoreSecrets(folder), content];
  cpSync(STARTER_CONTENT, content, { recursive: true });
  files.push(writeIn(folder, () => copyTypes(folder)));
  if (writeDeployKit(folder).length > 0) files.push(join(folder, 'deploy'));
  const lines = [`wrote ${files.join(', ')}`, `next, in ${folder}: aushard start, and aushard behaviour new NAME`];
  printLines(options, { files }, lines);
}

function addDeployKit(folder: string, options: InitOptions): void {
  if (!existsSync(folder)) throw new UserError(`there is no folder ${folder}; leave out --deploy to make a project`);
  const files = writeDeployKit(folder);
  const line = files.length > 0 ? `wrote ${files.join(', ')}` : 'deploy/ lacks nothing; remove a file to renew it';
  printLines(options, { files }, [line]);
}

function renewTypes(folder: string, options: InitOptions): void {
  if (!existsSync(folder)) throw new UserError(`there is no folder ${folder}; leave out --types to make a project`);
  const tsconfig = join(folder, 'tsconfig.json');
  const files = [
    writeIn(folder, () => copyTypes(folder)),
    ...(existsSync(tsconfig) ? [] : writeNewFiles(folder, tsconfigFile())),
  ];
  const isUsed = readFileSync(tsconfig, 'utf8').includes(TYPES_FOLDER);
  const advice = isUsed ? [] : [`${tsconfig} does not use them; move it away, and run this again`];
  printLines(options, { files }, [`wrote ${files.join(', ')}`, ...advice]);
}
