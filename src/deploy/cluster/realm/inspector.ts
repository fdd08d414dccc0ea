import {
  type AskInspector,
  type InspectorQueries,
  MAX_INSTANCE_ROWS,
  MAX_PLAYER_ROWS,
  MAX_SUSPECTS,
} from '../../../contracts/inspector.ts';
import type { Rates } from '../../../contracts/orders.ts';
import { describeScriptProblem } from '../../../contracts/scripts.ts';
import { type Area, areaAt } from '../../../settings/areas.ts';
import { centreOf } from '../../../terrain/terrain.ts';
import { answerWithin } from '../node.ts';
import type { ServingZone, ZoneRegistry } from './zone-registry.ts';

/** The console goes on without a zone that takes longer. */
export const ANSWER_MS = 1_500;
/** A map page's `from` is a zone's index times this, plus a place in that zone. */
const ZONE_SPAN = 2 ** 24;
/** An instance's number is its zone's index times this, plus its number in that zone. */
const INSTANCE_SPAN = 2 ** 32;

type Request<Name extends keyof InspectorQueries> = Parameters<InspectorQueries[Name]>[0];
type Answer<Name extends keyof InspectorQueries> = ReturnType<InspectorQueries[Name]>;

/** The console's questions, put to every zone and answered as one world. */
export function inspectZones(zones: ZoneRegistry, areas: readonly Area[], rates: () => Rates): AskInspector {
  async function ask<Name extends keyof InspectorQueries>(
    zone: ServingZone | undefined,
    name: Name,
    request: Request<Name>,
  ): Promise<Answer<Name> | undefined> {
    return (await answerWithin(ANSWER_MS, zone?.call('askInspector', { name, request }))) as Answer<Name> | undefined;
  }

  async function askAll<Name extends keyof InspectorQueries>(
    name: Name,
    request: Request<Name>,
  ): Promise<{ zone: string; answer: NonNullable<Answer<Name>> }[]> {
    const answers = await Promise.all(
      zones.all().map(async (zone) => ({ zone: zone.name, answer: await ask(zone, name, request) })),
    );
    return answers.flatMap(({ zone, answer }) => (answer ? [{ zone, answer }] : []));
  }

  const zoneOf = (instance: number): string | undefined => areas.at(Math.floor(instance / INSTANCE_SPAN))?.name;
  const numberIn = (zone: string, own: number): number =>
    own && areas.findIndex(({ name }) => name === zone) * INSTANCE_SPAN + own;

  const surveys: { [Name in keyof InspectorQueries]: (request: Request<Name>) => Promise<Answer<Name>> } = {
    async map({ from, instance }) {
      if (instance) {
        const page = await ask(zones.named(zoneOf(instance) ?? ''), 'map', {
          from,
          instance: instance % INSTANCE_SPAN,
        });
        return page ?? { words: new Int32Array(0), next: 0 };
      }
      const index = Math.floor(from / ZONE_SPAN);
      const page = await ask(zones.named(areas[index].name), 'map', { from: from % ZONE_SPAN });
      const nextZone = index + 1 < areas.length ? (index + 1) * ZONE_SPAN : 0;
      return { words: page?.words ?? new Int32Array(0), next: page?.next ? index * ZONE_SPAN + page.next : nextZone };
    },
    async layout({ instance }) {
      const all = await askAll('layout', { instance: instance % INSTANCE_SPAN });
      const rows = all.flatMap(({ zone, answer }) =>
        answer.instances.map((row) => ({ ...row, zone, number: numberIn(zone, row.number) })),
      );
      rows.sort((a, b) => Number(b.number === instance) - Number(a.number === instance));
      // Every zone has every door, but only the zone that holds a door's place has players there.
      const ownerOf = (tileX: number, tileZ: number): string | undefined =>
        instance ? zoneOf(instance) : areaAt(areas, { x: centreOf(tileX), z: centreOf(tileZ) }).name;
      return {
        doors: all.flatMap(({ zone, answer }) =>
          answer.doors.filter(({ tileX, tileZ }) => ownerOf(tileX, tileZ) === zone),
        ),
        instanceCount: all.reduce((sum, { answer }) => sum + answer.instanceCount, 0),
        instances: rows.slice(0, MAX_INSTANCE_ROWS),
      };
    },
    async entity(request) {
      const found = (await askAll('entity', request)).at(0);
      return found && { ...found.answer, instance: numberIn(found.zone, found.answer.instance) };
    },
    async players(request) {
      const all = await askAll('players', request);
      const rows = all.flatMap(({ zone, answer }) => answer.rows.map((row) => ({ ...row, zone })));
      return { online: all.reduce((sum, { answer }) => sum + answer.online, 0), rows: rows.slice(0, MAX_PLAYER_ROWS) };
    },
    async suspects(request) {
      const all = (await askAll('suspects', request)).flatMap(({ answer }) => answer);
      const merged = mergeBy(
        all,
        ({ id }) => id,
        (a, b) => ({
          ...b,
          corrected: a.corrected + b.corrected,
          refused: a.refused + b.refused,
          isOnline: a.isOnline || b.isOnline,
        }),
      );
      return merged.sort((a, b) => b.corrected + b.refused - a.corrected - a.refused).slice(0, MAX_SUSPECTS);
    },
    async overview(request) {
      const all = (await askAll('overview', request)).map(({ answer }) => answer);
      return {
        rates: rates(),
        entities: all.reduce((sum, { entities }) => sum + entities, 0),
        scripts: mergeBy(
          all.flatMap(({ scripts }) => scripts),
          ({ section }) => section,
          (a, b) => ({
            ...a,
            isOff: a.isOff || b.isOff,
            monsters: a.monsters + b.monsters,
            awake: a.awake + b.awake,
            states: [...a.states, ...b.states],
            lastProblem: a.lastProblem ?? b.lastProblem,
          }),
        ),
        brokenFiles: mergeBy(
          all.flatMap(({ brokenFiles }) => brokenFiles),
          describeScriptProblem,
          (a) => a,
        ),
        // By place, as each zone's copy of a failing promise may word its error differently.
        faults: mergeBy(
          all.flatMap(({ faults }) => faults),
          (fault) => describeScriptProblem(fault.line > 0 ? { ...fault, message: fault.script } : fault),
          (a) => a,
        ),
      };
    },
  };
  return (name, request) => surveys[name](request as never) as never;
}

function mergeBy<Row>(rows: readonly Row[], keyOf: (row: Row) => unknown, merge: (a: Row, b: Row) => Row): Row[] {
  const byKey = new Map<unknown, Row>();
  for (const row of rows) {
    const known = byKey.get(keyOf(row));
    byKey.set(keyOf(row), known ? merge(known, row) : row);
  }
  return [...byKey.values()];
}
