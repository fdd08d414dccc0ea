import type { Random } from '../src/base/random.ts';
import type { Settings } from '../src/settings/schema.ts';
import type { Content } from '../src/tables/content.ts';
import { ScenarioFile } from './custom/scenario-file.ts';
import { buildScenario, isScenarioFile, type Scenario, type Workload } from './scenarios.ts';

/** Builds a built-in scenario or a file's. A file has the monsters of `field`, or else those of `content`. */
export async function loadScenario(
  workload: Workload,
  random: Random,
  settings: Settings,
  content?: Content,
): Promise<{ scenario: Scenario; file?: ScenarioFile }> {
  const [x, y, z] = settings['villages.human'];
  const given = content && { content, village: { x, y, z } };
  if (!isScenarioFile(workload.scenario)) return { scenario: buildScenario(workload, random, given) };

  const file = await ScenarioFile.load(workload.scenario);
  const field = buildScenario({ ...workload, scenario: 'field' }, random, given);
  const shared = { players: workload.players, centre: field.square.centre, random };
  const roles = field.roles.map((_, index) => ({ start: file.startOf({ ...shared, index }), fights: false }));
  return { scenario: { ...field, roles }, file };
}
