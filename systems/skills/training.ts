// R-SKILL-3 and R-SKILL-4.

import type { SkillUse } from '../../components/casting.ts';
import { MAX_KNOWN_SKILLS, skillIdOf } from '../../components/skills.ts';
import type { OrderFailure } from '../../src/contracts/orders.ts';
import type { KnownSkill } from '../../src/contracts/schemas/characters.ts';
import { isAlive, markUnsaved, NOBODY, nameOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { isLearnableBy, levelOf } from '../../src/tables/skill.ts';
import { tell } from '../chat/speech.ts';
import { setGold } from '../items/inventory.ts';
import { findNpcOffering } from '../items/npcs.ts';
import { recomputeAndShowStats, templateOf } from '../stats/stats.ts';
import type { TrainingOutcome, TrainingRequest } from './messages.ts';

/** It tells of the gold too. */
const SPENT = { kind: 'skillPointsSpent' } as const;

/** For the outcomes that the game's client shows no reason for. */
const EXPLANATIONS: Partial<Record<TrainingOutcome, string>> = {
  noGold: 'You do not have the gold for that.',
  lowLevel: 'Your level is too low for that.',
  heroic: 'Heroic skills are not taught.',
  atTop: 'That skill cannot be raised any further.',
};

/** The player's own skill with that id. Normal Attack is not among them. */
export function findSkill(world: World, player: number, skillId: number): SkillUse | undefined {
  const { Identity, Skills } = world.components;
  const known = Skills.known[player][skillId - skillIdOf(Identity.id[player], 0)];
  return known && { skillId, tid: known.tid, level: known.level };
}

function teaches(world: World, npc: number, player: number): boolean {
  const [pupils, own] = [world.components.Npc.placement[npc].teaches, templateOf(world, player)];
  return pupils !== undefined && [0, own?.race].includes(pupils.race) && [0, own?.class].includes(pupils.class);
}

function findTrainer(world: World, player: number, npcId: number | undefined): number {
  const ids =
    npcId === undefined
      ? world.aoi.nonPlayers.seen.of(player).map((seen) => world.components.Identity.id[seen])
      : [npcId];
  const trainers = ids.map((id) => findNpcOffering(world, player, id, NpcFunction.trainer));
  return trainers.find((npc) => npc !== NOBODY && teaches(world, npc, player)) ?? NOBODY;
}

export function requestTrainer(world: World, player: number, npcId: number): void {
  const npc = findNpcOffering(world, player, npcId, NpcFunction.trainer);
  if (npc === NOBODY) return;
  if (teaches(world, npc, player)) world.events.toSelf(player, { kind: 'trainerOpened', npcId });
  else tell(world, player, `${nameOf(world, npc)} teaches another class.`);
}

export function requestTraining(world: World, player: number, request: TrainingRequest): void {
  const outcome = train(world, player, request);
  world.events.toSelf(player, { kind: 'trainingAnswered', request, outcome });
  const explanation = EXPLANATIONS[outcome];
  if (explanation) tell(world, player, explanation);
}

function train(world: World, player: number, request: TrainingRequest): TrainingOutcome {
  const { Player, Skills, Stats } = world.components;
  const fail = (why: string): TrainingOutcome => (tell(world, player, why), 'failed');
  const isNew = request.kind === 'learnSkill';
  const own = isNew ? undefined : findSkill(world, player, request.skillId);
  const [skill, pupil] = [world.content.skills.get(isNew ? request.tid : (own?.tid ?? 0)), templateOf(world, player)];
  if (!skill || !pupil) return fail('There is no such skill.');
  if (!isLearnableBy(skill, pupil)) return isNew ? 'wrongClass' : fail(`Your class is not taught ${skill.name}.`);
  const trainer = isAlive(world, player) ? findTrainer(world, player, request.npcId) : NOBODY;
  if (trainer === NOBODY) return fail('Skills are taught by a trainer of your class. Go to one first.');
  if (isNew && Skills.known[player].some(({ tid }) => tid === skill.tid)) return 'known';
  if (skill.isHeroic) return 'heroic';
  if (skill.works === 'notAtAll') return fail(`${skill.name} would do nothing on this server, so it is not taught.`);

  const level = (own?.level ?? 0) + 1;
  const { requiredLevel, points, price } = levelOf(skill, level);
  if (level > skill.maxLevel || price === 0) return 'atTop';
  if (Stats.level[player] < requiredLevel) return 'lowLevel';
  if (Skills.points[player] < points) return 'noPoints';
  if (Player.gold[player] < price) return 'noGold';
  if (isNew && Skills.known[player].length >= MAX_KNOWN_SKILLS) return fail('You cannot learn any more skills.');

  setGold(world, player, Player.gold[player] - price, { cause: 'trained', other: nameOf(world, trainer) }, SPENT);
  setSkill(world, player, { tid: skill.tid, level });
  return 'done';
}

/** `/learn` */
export function grantSkill(world: World, player: number, { tid, level }: KnownSkill): OrderFailure | undefined {
  const [skill, known] = [world.content.skills.get(tid), world.components.Skills.known[player]];
  if (!skill) return 'unknown-skill';
  if (level > skill.levels.length) return 'no-such-level';
  if (known.length >= MAX_KNOWN_SKILLS && known.every((one) => one.tid !== tid)) return 'no-room';
  world.events.toSelf(player, SPENT);
  setSkill(world, player, { tid, level });
  return undefined;
}

function setSkill(world: World, player: number, skill: KnownSkill): void {
  const { Identity, Skills } = world.components;
  const known = Skills.known[player];
  const found = known.findIndex(({ tid }) => tid === skill.tid);
  const index = found < 0 ? known.length : found;
  Skills.known[player] = known.toSpliced(index, 1, skill);
  markUnsaved(world, player);
  recomputeAndShowStats(world, player);
  const use = { skillId: skillIdOf(Identity.id[player], index), ...skill };
  world.events.toSelf(player, { kind: found < 0 ? 'skillLearned' : 'skillUpgraded', skill: use });
}
