import type { Command } from 'commander';
import { rollLoot } from '../../systems/loot/loot-roll.ts';
import { UserError } from '../base/errors.ts';
import { Random } from '../base/random.ts';
import { planZones } from '../deploy/cluster/zone-plan.ts';
import { MAX_ZONES } from '../settings/areas.ts';
import { ratesOf } from '../settings/resolve.ts';
import { countCreatures, GOLD_TID } from '../tables/content.ts';
import { countRoutes } from '../tables/portal.ts';
import { countSkills } from '../tables/skill-counts.ts';
import {
  type ContentOptions,
  checkContent,
  contentFoldersOf,
  describeProblem,
  readContent,
  readSettings,
} from './inputs.ts';
import { configOption, contentOption, jsonOption, seedOption, setOption, wholeNumber } from './options.ts';
import { printLines, printResult } from './output.ts';

interface LootOptions extends ContentOptions {
  readonly level?: number;
  readonly kills: number;
  readonly seed: number;
}

export function addContentCommands(program: Command): void {
  const content = program.command('content').description('check and explore tables');
  content
    .command('check')
    .description('load tables and report every problem')
    .argument('[dirs...]', 'folders of tables, later ones overriding earlier ones (default: as for start)')
    .addOption(configOption())
    .addOption(setOption())
    .addOption(jsonOption())
    .action(check);
  content
    .command('loot')
    .description("roll a monster's loot many times, with the game's own code and the rates in the settings")
    .argument('<tid>', "the monster's template id", wholeNumber(0, 2 ** 31 - 1))
    .addOption(contentOption())
    .option('--level <n>', "the killer's level (default: the monster's)", wholeNumber(1, 120))
    .option('--kills <n>', 'how many kills to roll', wholeNumber(1, 100_000_000), 10_000)
    .addOption(seedOption())
    .addOption(configOption())
    .addOption(setOption())
    .addOption(jsonOption())
    .action(loot);
  content
    .command('zones')
    .description("propose a cluster's zones: a balanced split of the map along empty ground")
    .argument('[dirs...]', 'folders of tables, as an alternative to --content')
    .requiredOption('--count <n>', 'how many zones', wholeNumber(1, MAX_ZONES))
    .addOption(contentOption())
    .addOption(configOption())
    .addOption(setOption())
    .addOption(jsonOption())
    .action(zones);
}

function check(folders: string[], options: ContentOptions): void {
  const settings = readSettings(options);
  const { content, warnings, errors } = checkContent(
    folders.length > 0 ? folders : contentFoldersOf({}, settings),
    settings,
  );
  const counts = {
    characterTemplates: content.characters.size,
    itemTemplates: content.items.size,
    npcs: content.npcs.length,
    shops: content.shops.size,
    quests: content.quests.size,
    spawnPoints: content.spawnPoints.length,
    creatures: countCreatures(content),
    portals: content.portals.size,
    routes: countRoutes(content.portals),
    resurrectionPoints: content.resurrectionPoints.length,
    skills: countSkills(content),
  };
  const lines = [
    ...warnings.map((problem) => `warning: ${describeProblem(problem)}`),
    ...errors.map((problem) => `error: ${describeProblem(problem)}`),
    `${counts.characterTemplates} character templates, ${counts.itemTemplates} item templates, ${counts.npcs} NPCs, ${counts.shops} shops, ${counts.quests} quests`,
    `${counts.spawnPoints} spawn points, placing ${counts.creatures} creatures`,
    `${counts.portals} portals, with ${counts.routes} routes, and ${counts.resurrectionPoints} resurrection points`,
    ...Object.entries(counts.skills).map(
      ([whose, { wholly, partly, notAtAll }]) =>
        `${whose}' skills: ${wholly} work wholly, ${partly} partly, ${notAtAll} not at all`,
    ),
    `warnings: ${warnings.length}, errors: ${errors.length}`,
  ];
  printLines(options, { ...counts, warnings, errors }, lines);
  if (errors.length > 0) process.exitCode = 1;
}

function loot(tid: number, options: LootOptions): void {
  const { kills } = options;
  const settings = readSettings(options);
  const rates = ratesOf(settings);
  const { content } = readContent(contentFoldersOf(options, settings), settings);
  const monster = content.characters.get(tid);
  if (!monster) throw new UserError(`the tables have no character template ${tid}; use a TID from characterdatatable`);

  const random = new Random(options.seed);
  const level = options.level ?? monster.level;
  const piles: Record<number, number> = {};
  const gold = { min: Number.POSITIVE_INFINITY, max: 0, total: 0 };
  for (let kill = 0; kill < kills; kill++) {
    let dropped = 0;
    for (const drop of rollLoot(content, monster, level, rates, random)) {
      if (drop.tid === GOLD_TID) dropped += drop.count;
      else piles[drop.tid] = (piles[drop.tid] ?? 0) + 1;
    }
    gold.min = Math.min(gold.min, dropped);
    gold.max = Math.max(gold.max, dropped);
    gold.total += dropped;
  }

  const mean = gold.total / kills;
  const row = (...cells: string[]): string =>
    `${cells[0].padStart(8)}${cells[1].padStart(10)}${cells[2].padStart(10)}  ${cells[3]}`;
  const lines = [
    `${kills} kills of ${monster.name} (level ${monster.level}) by a player of level ${level}`,
    `gold: ${gold.min} to ${gold.max}, mean ${mean.toFixed(2)}`,
    row('TID', 'piles', 'per kill', 'item'),
    ...Object.entries(piles)
      .sort(([, a], [, b]) => b - a)
      .map(([item, count]) =>
        row(item, `${count}`, (count / kills).toFixed(4), content.items.get(Number(item))?.name ?? ''),
      ),
  ];
  printLines(options, { kills, gold: { min: gold.min, max: gold.max, mean }, piles }, lines);
}

/** The text is TOML, to be pasted into the settings file. */
function zones(folders: string[], options: ContentOptions & { count: number }): void {
  const settings = readSettings(options);
  const { content } = readContent(folders.length > 0 ? folders : contentFoldersOf(options, settings), settings);
  const planned = planZones(content, settings, options.count);
  const rows = planned.map(
    ({ setting, creatures, npcs, nearBorder }) =>
      `  "${setting}", # ${creatures} creatures and ${npcs} NPCs; ${nearBorder} near a border`,
  );
  printResult(options, { zones: planned }, ['[cluster]', 'zones = [', ...rows, ']'].join('\n'));
}
