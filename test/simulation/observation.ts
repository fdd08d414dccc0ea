import { Presence } from '../../components/player.ts';
import { hasComponent, isMonster, isPlayer } from '../../src/engine/entities.ts';
import { stateOf } from '../../src/engine/snapshots.ts';

/** What went into a tick, what came out, and who is there after it. Players are named by character id. */
export function observe(world, commands, logs, jobs) {
  const { Identity, Inventory, Player, Social, Trader } = world.components;
  const { events: queued, subjects, length } = world.events;
  const events = Array.from({ length }, (_, index) => {
    const subject = subjects.items[index];
    return { ...queued[index], subject, about: Identity.id[subject], aboutKind: kindOf(world, subject) };
  });
  const [players, monsters, piles, npcs] = [[], [], [], []];
  const lists = { Player: players, Monster: monsters, GroundDrop: piles, Npc: npcs };
  for (const entity of world.entityById.values()) lists[kindOf(world, entity)].push(entity);
  const statesOf = (entities) => new Map<number, any>(entities.map((one) => [Identity.id[one], stateOf(world, one)]));
  const outcomes = new Map(world.reports.map(({ serial, outcome }) => [serial, outcome]));
  const byId = (column, describe) =>
    new Map<number, any>(
      players.filter((one) => column[one]).map((one) => [Identity.id[one], describe(column[one], one)]),
    );

  return {
    commands,
    events,
    logs,
    /** The sign-ins and writes that ended since the tick before. */
    jobs,
    reports: [...world.reports],
    worldEvents: [...world.bus.all],
    requests: commands
      .filter(({ kind }) => kind === 'request')
      .map(({ playerId, request }) => ({ playerId, ...request })),
    admissions: commands.filter(({ kind }) => kind === 'admit').map(({ admission }) => admission),
    ordersDone: commands
      .filter(({ kind, serial }) => kind === 'order' && outcomes.get(serial) === 'done')
      .map(({ order }) => order),
    players,
    inGame: players.filter((player) => Player.presence[player] === Presence.inGame),
    monsters,
    piles,
    npcs,
    states: statesOf(players),
    /** Of those who left in this tick, as they left. */
    lastStates: statesOf(world.retired.filter((entity) => isPlayer(world, entity))),
    trades: byId(Trader.side, (side, player) => ({
      ...side,
      partnerId: Identity.id[side.partner],
      offered: Inventory.items[player].filter(({ tradeSlot }) => tradeSlot !== undefined),
    })),
    parties: byId(Social.party, (party) => ({ ...party, members: party.members.map(({ id }) => id) })),
    gains: events.flatMap(({ kind, about, text }) => {
      const exp = kind === 'notice' && /^You (?:gain|are at the highest level, so) (\d+) experience/.exec(text)?.[1];
      return exp ? [{ id: about, exp: Number(exp) }] : [];
    }),
    kills: world.bus.of('killed').filter(({ victim }) => isMonster(world, victim)).length,
    eventsOf: (id: number, kind: string) => events.filter((event) => event.about === id && event.kind === kind),
  };
}

export const kindOf = (world, entity) =>
  ['Player', 'Monster', 'Npc', 'GroundDrop'].find((name) => hasComponent(world, entity, name));

export type Tick = ReturnType<typeof observe>;
