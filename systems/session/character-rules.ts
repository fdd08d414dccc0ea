import {
  type CharacterProfile,
  type CharacterRules,
  type CharacterSheet,
  type CharacterState,
  FirstId,
  GOLD_CAP,
  type Looks,
  NO_SLOT,
  type StoredItem,
} from '../../src/contracts/characters.ts';
import { EXP_TID } from '../../src/contracts/ledger.ts';
import type { Settings } from '../../src/settings/schema.ts';
import {
  type CharacterTemplate,
  type Content,
  GOLD_TID,
  type ItemStack,
  PLAYABLE_TIDS,
} from '../../src/tables/content.ts';
import { isWearable, partFor, wornOn } from '../items/equipment.ts';
import { freeSlot, splitIntoStacks, withStacks } from '../items/slots.ts';
import { playerStats, storedStats } from '../stats/player-stats.ts';
import { boundVillageOf, villageOf } from './villages.ts';

/** Styles travel as one signed byte. */
const LAST_STYLE = 127;

export function characterRules(content: Content, settings: Settings): CharacterRules {
  const playerTemplate = (tid: number): CharacterTemplate | undefined =>
    content.growth.has(tid) ? content.characters.get(tid) : undefined;

  /** R-CHAR-4 to R-CHAR-6. */
  function create(
    { tid, face, hair }: Looks,
    newItemId: () => string,
  ): { looks: Looks; state: CharacterState } | undefined {
    const template = playerTemplate(tid);
    if (!template || !PLAYABLE_TIDS.includes(tid)) return undefined;
    const items = packKit(content, template, newItemId);
    const { maxHp, maxMp, maxSp } = playerStats(content, tid, 1, items);
    return {
      looks: { tid, face: offeredStyle(face, template.faces), hair: offeredStyle(hair, template.hairs) },
      state: {
        level: 1,
        exp: 0,
        hp: maxHp,
        mp: maxMp,
        sp: maxSp,
        gold: 0,
        position: villageOf(settings, template.race),
        items,
      },
    };
  }

  function describe(
    { id, name, tid, face, hair }: Omit<CharacterProfile, 'account' | 'slot'>,
    state: CharacterState,
  ): CharacterSheet | undefined {
    const { exp, hp, mp, sp, gold, position } = state;
    const template = playerTemplate(tid);
    if (!template) return undefined;
    const { race, gender } = template;
    return {
      id,
      name,
      tid,
      face,
      hair,
      race,
      gender,
      class: template.class,
      stats: storedStats(content, tid, state),
      exp,
      hp,
      mp,
      sp,
      gold,
      position,
    };
  }

  function give(
    state: CharacterState,
    { tid, count }: ItemStack,
    newItemId: () => string,
  ): ReturnType<CharacterRules['give']> {
    if (tid === GOLD_TID) return state.gold + count <= GOLD_CAP ? { ...state, gold: state.gold + count } : 'no-room';
    const template = content.items.get(tid);
    if (!template) return 'unknown-item';
    const items = withStacks(state.items, splitIntoStacks(tid, count, template.stack), template.stack, newItemId);
    return items ? { ...state, items } : 'no-room';
  }

  const addStack: CharacterRules['addStack'] = (state, stack) => {
    const slot = freeSlot(state.items);
    return slot === NO_SLOT ? undefined : { ...state, items: [...state.items, { ...stack, worn: false, slot }] };
  };

  const setLevel: CharacterRules['setLevel'] = ({ tid }, state, level) => {
    const levelled = { ...state, level, exp: 0 };
    if (!playerTemplate(tid)) return levelled;
    const { maxHp, maxMp } = storedStats(content, tid, levelled);
    return { ...levelled, hp: maxHp, mp: maxMp };
  };

  const models = PLAYABLE_TIDS.flatMap((tid, index) => {
    const made = create({ tid, face: 0, hair: 0 }, () => '');
    if (!made) return [];
    const profile = { ...made.looks, id: FirstId.model + index, name: playerTemplate(tid)?.name ?? '' };
    return describe(profile, { ...made.state, position: { x: 0, y: 0, z: 0 } }) ?? [];
  });
  const priceOfItem = (tid: number): number => {
    const { buyPrice = 0, sellPrice = 0 } = content.items.get(tid) ?? {};
    return tid === GOLD_TID ? 1 : Math.max(buyPrice, sellPrice);
  };
  const entryPointOf: CharacterRules['entryPointOf'] = ({ tid }, state) =>
    state.hp > 0 ? state.position : boundVillageOf({ content, settings }, playerTemplate(tid)?.race ?? 0, state);
  return {
    models,
    create,
    describe,
    give,
    addStack,
    setLevel,
    entryPointOf,
    priceOfItem,
    nameOfItem: (tid) => nameOfItem(content, tid),
  };
}

export function nameOfItem(content: Content, tid: number): string {
  if (tid === EXP_TID) return 'Experience';
  return tid === GOLD_TID ? 'Gold' : (content.items.get(tid)?.name ?? `Item ${tid}`);
}

/** Other players' clients must draw it, so a style that the template does not offer becomes the first. */
function offeredStyle(wanted: number, offered: number): number {
  return wanted >= 0 && wanted <= Math.min(offered || LAST_STYLE, LAST_STYLE) ? wanted : 0;
}

function packKit(content: Content, { kit }: CharacterTemplate, newItemId: () => string): StoredItem[] {
  const items: StoredItem[] = [];
  for (const { tid, count } of kit) {
    const template = content.items.get(tid);
    if (!template) continue;
    for (const stack of splitIntoStacks(tid, count, template.stack)) {
      const part = partFor(items, template);
      const worn = isWearable(template) && !wornOn(items, part);
      const slot = worn ? part : freeSlot(items);
      if (slot !== NO_SLOT) items.push({ id: newItemId(), ...stack, worn, slot });
    }
  }
  return items;
}
