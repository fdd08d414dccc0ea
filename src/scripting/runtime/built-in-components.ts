// The engine's components, as scripts read them: always as copies.
import type { ComponentName } from '../../../components/index.ts';
import { templateOf } from '../../../systems/stats/stats.ts';
import { nameOf } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Source } from './component-store.ts';

/** Its public fields. One that stands for a kind of entity also tells which it is. */
function read(world: World, entity: number, name: ComponentName): object {
  const { Identity, Monster } = world.components;
  const fields = world.registry.readPublic(world.components[name], entity);
  const tid = Identity.tid[entity];
  if (name === 'GroundDrop') return { tid, ...fields };
  if (name === 'Instance') return { name: nameOf(world, entity) };
  const template = (name === 'Player' || name === 'Monster') && templateOf(world, entity);
  if (template) Object.assign(fields, { race: template.race, class: template.class });
  if (name === 'Monster') fields.spawn = Monster.spawnName[entity];
  return ['Player', 'Monster', 'Npc'].includes(name) ? { name: nameOf(world, entity), tid, ...fields } : fields;
}

function sourceOf(world: World, name: ComponentName): Source {
  const copies = {};
  let latestRun = 0;
  for (const column of world.registry.columnsOf(world.components[name])) {
    if (!column.field.public) continue;
    const cells = column.cells as Float64Array;
    let [copy, copiedInRun] = [cells.slice(0, 0), -1];
    // A getter, so that only the columns that a run uses are copied.
    const get = (): Float64Array => {
      if (copy.length === 0) copy = cells.slice();
      else if (copiedInRun !== latestRun) copy.set(cells);
      copiedInRun = latestRun;
      return copy;
    };
    Object.defineProperty(copies, column.name, { enumerable: true, get });
  }
  const holders = world.holders[name];
  return {
    has: (entity) => holders.has(entity),
    read: (entity) => read(world, entity, name),
    columns(run) {
      latestRun = run;
      return copies;
    },
  };
}

export function builtInsOf(world: World): Map<string, Source> {
  return new Map(Object.keys(world.components).map((name) => [name, sourceOf(world, name as ComponentName)]));
}
