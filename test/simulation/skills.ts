// Casts, cooldowns and statuses, against the clock and against what clients show.
import { isAlive, isCasting } from '../../src/engine/entities.ts';
import { STOPS_CASTS } from '../../src/tables/effects.ts';
import { NORMAL_ATTACK_TID } from '../../src/tables/skill.ts';
import { statusesOf } from '../../systems/stats/stats.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';

export function statusChecker(world) {
  const { Identity } = world.components;
  /** By id: when the state that stops its casts ends, as of the tick before. */
  let heldUntil = new Map<number, number>();
  let wasInGame = new Set<number>();

  return ({ inGame, monsters, events }: Tick) => {
    for (const { kind, about, subject } of events) {
      const isStillHeld = heldUntil.get(about) > world.now && statusesOf(world, subject).some(stopsCasts);
      must(kind !== 'castBegun' || !isStillHeld, 'a cast began in a stun:', about);
    }
    heldUntil = new Map();
    for (const creature of [...inGame.filter((player) => wasInGame.has(player)), ...monsters]) {
      const id = Identity.id[creature];
      for (const status of statusesOf(world, creature)) {
        const endsAt = status.states ? Math.min(status.until, status.statesUntil) : status.until;
        must(endsAt > world.now, 'a status has outlasted its time:', id, status.effect.key);
        if (stopsCasts(status)) heldUntil.set(id, endsAt);
      }
      const isFree = isAlive(world, creature) && !heldUntil.has(id);
      must(isFree || !isCasting(world, creature), 'a cast goes on in death or a stun:', id);
    }
    // What ran out while a player loaded the map ends in the tick after it enters.
    wasInGame = new Set(inGame);
  };
}

const stopsCasts = ({ states }) => states & STOPS_CASTS;

export function cooldownChecker(world) {
  const { Casting, Identity } = world.components;
  /** By character id and TID. It outlasts a logout. */
  const readyAt = new Map<number, Map<number, number>>();

  return ({ events, players }: Tick) => {
    for (const { about, skill } of events.filter((one) => one.kind === 'castBegun' && one.aboutKind === 'Player')) {
      const own = readyAt.get(about) ?? new Map();
      must(world.now >= (own.get(skill.tid) ?? 0), 'a skill was cast before it was ready:', about, skill);
      const { cooldownMs } = world.content.skills.get(skill.tid).levels[skill.level - 1];
      readyAt.set(about, own.set(skill.tid, world.now + cooldownMs));
    }
    for (const player of players)
      for (const [tid, at] of readyAt.get(Identity.id[player]) ?? [])
        must(
          at <= world.now || Casting.readyAt[player]?.get(tid) >= at,
          'it is ready early:',
          Identity.id[player],
          tid,
        );
  };
}

export function checkOwnSkills(world, { cid, skills }) {
  const player = world.entityById.get(cid);
  const { known, points } = world.components.Skills;
  const levels = (list) => list.flatMap(({ tid, level }) => (tid === NORMAL_ATTACK_TID ? [] : `${tid} ${level}`));
  const tids = (effects) => effects.flatMap(({ skillTid }) => skillTid || []).sort((a, b) => a - b);
  mustEqual(
    [levels([...skills.known.values()]), skills.points, tids(skills.statusesOf(cid))],
    [levels(known[player]), points[player], tids(statusesOf(world, player).map(({ effect }) => effect))],
    'a client has its skills, points or effects wrong:',
    cid,
  );
}
