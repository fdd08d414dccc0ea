// Options that several commands share.
import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const jsonOption = (): Option => new Option('--json', 'print one JSON value');
export const dataOption = (): Option => new Option('--data <dir>', 'the data folder').default('./data');
export const configOption = (): Option =>
  new Option('--config <file>', 'the settings file (default: aushard.toml, if it exists)');
export const natsOption = (): Option => new Option('--nats <url>', "the cluster's NATS servers (default: nats.url)");
export const setOption = (): Option =>
  new Option('--set <key=value>', 'override a setting; repeatable').argParser(repeated);
export const seedOption = (): Option =>
  new Option('--seed <n>', 'the random seed').argParser(wholeNumber(0, 2 ** 32 - 1)).default(1);

export const contentOption = (fallback = 'world.content, or the starter world'): Option =>
  new Option(
    '--content <dir>',
    `a folder of tables; a later one overrides an earlier one (default: ${fallback})`,
  ).argParser(repeated);

export const behavioursOption = (fallback: string): Option =>
  new Option(
    '--behaviours <dir>',
    `a folder of scripts; a later one overrides an earlier one (default: ${fallback})`,
  ).argParser(repeated);
