import { findTemplate } from '../../../systems/spawning/monsters.ts';
import type { ScriptFault } from '../../contracts/scripts.ts';
import { MAX_DEFINED_NPCS } from '../../engine/world.ts';
import type { Attachment, Behaviour } from '../api/behaviour.ts';
import type { NpcDefinition } from '../api/npc.ts';
import { findUnknown } from '../api/schema.ts';
import type { System } from '../api/system.ts';
import { BehaviourScript } from './behaviour-script.ts';
import { BadArgument, keyOf } from './checks.ts';
import { CommandScript } from './command-script.ts';
import { updateMap } from './defined-map.ts';
import { DefinedMonsters } from './defined-monsters.ts';
import type { Definitions } from './module-cache.ts';
import { NpcScript } from './npc-script.ts';
import { placeSystems } from './placement.ts';
import type { Script, Shared } from './script.ts';
import { problemIn, type Source, type Sourced } from './source.ts';
import { spawnMatcher } from './spawn-names.ts';
import { SystemScript } from './system-script.ts';
import { updateQuestBook } from './tasks.ts';

export const BEHAVIOURS = 'behaviours';

/** The scripts that are at work in a world. Each is matched with its new definition by name. */
export class ActiveScripts {
  readonly behaviours = new Map<string, BehaviourScript>();
  readonly systems = new Map<string, SystemScript>();
  readonly commands = new Map<string, CommandScript>();
  readonly npcs = new Map<string, NpcScript>();
  /** By the index of the built-in system that they run before. */
  slots: (SystemScript[] | undefined)[] = [];
  private readonly shared: Shared;
  private readonly monsters: DefinedMonsters;
  private ownMistakes: ScriptFault[] = [];

  constructor(shared: Shared) {
    this.shared = shared;
    this.monsters = new DefinedMonsters(shared.world, shared.tell);
  }

  all(): Script[] {
    return [this.behaviours, this.systems, this.commands, this.npcs].flatMap((scripts) => [...scripts.values()]);
  }

  /** As of the last update. */
  mistakes(): ScriptFault[] {
    return [...this.monsters.mistakes.values(), ...this.ownMistakes];
  }

  /** Call it inside a tick, because monsters may come and go. */
  update(definitions: Definitions, builtIns: readonly string[]): void {
    const { scripts, monsters, commands, npcs, attachments, spawnNames } = definitions;
    const kindOf = (name: string): string | undefined => scripts.get(name)?.definition.definition;
    const isKnownSpawn = spawnMatcher(this.shared.world.content, spawnNames);
    this.ownMistakes = [];
    this.monsters.update(monsters);
    retireAllBut(this.systems, (name) => kindOf(name) === 'system');
    retireAllBut(this.behaviours, (name) => kindOf(name) === 'behaviour');
    retireAllBut(this.commands, (name) => commands.has(name));
    retireAllBut(this.npcs, (name) => npcs.has(name));

    for (const [name, sourced] of commands) {
      this.commands.set(name, this.commands.get(name) ?? new CommandScript(sourced, this.shared));
      this.commands.get(name)?.update(sourced);
    }
    for (const sourced of npcs.values()) this.updateNpc(sourced);
    updateMap(this.shared.world, definitions, (...mistake) => this.mistake(...mistake));
    updateQuestBook(this.shared.world, definitions, (...mistake) => this.mistake(...mistake));
    for (const { definition, source } of scripts.values()) {
      if (definition.definition === 'system') this.updateSystem({ definition, source });
      else
        this.updateBehaviour(
          { definition, source },
          attachments.filter((attachment) => attachment.definition.name === definition.name),
          isKnownSpawn,
        );
    }
    for (const { definition, source } of attachments) {
      const { name } = definition;
      if (!this.behaviours.has(name))
        this.mistake(name, source, `it attaches ${name}, but no loaded file exports such a behaviour`);
    }
    this.place(builtIns);
  }

  private updateSystem(sourced: Sourced<System>): void {
    const system = this.systems.get(sourced.definition.name) ?? new SystemScript(sourced, this.shared);
    this.systems.set(system.name, system);
    system.update(sourced);
    for (const { at } of Object.values(sourced.definition.areas ?? {}))
      if (typeof at === 'string' && !this.shared.world.content.map?.places.has(at))
        this.mistake(system.name, sourced.source, `it has an area at ${at}, but no map has a place of that name`);
  }

  private updateNpc(sourced: Sourced<NpcDefinition>): void {
    const { name } = sourced.definition;
    if (!this.npcs.has(name) && this.npcs.size >= MAX_DEFINED_NPCS)
      return this.mistake(name, sourced.source, `${name} is left out: scripts can define ${MAX_DEFINED_NPCS} NPCs`);
    const npc = this.npcs.get(name) ?? new NpcScript(sourced, this.shared);
    this.npcs.set(name, npc);
    try {
      npc.update(sourced);
    } catch (error) {
      if (!(error instanceof BadArgument)) throw error;
      this.mistake(npc.name, sourced.source, error.message);
    }
  }

  private updateBehaviour(
    sourced: Sourced<Behaviour>,
    attachments: readonly Sourced<Attachment>[],
    isKnownSpawn: (glob: string) => boolean,
  ): void {
    const behaviour = this.behaviours.get(sourced.definition.name) ?? new BehaviourScript(sourced, this.shared);
    const { name } = behaviour;
    this.behaviours.set(name, behaviour);
    behaviour.update(
      sourced,
      attachments.map(({ definition }) => definition),
    );
    for (const { definition, source } of [sourced, ...attachments]) {
      for (const key of (definition.monsters ?? []).map(keyOf)) {
        // A defined monster that could not be made has a mistake of its own.
        if (!findTemplate(this.shared.world, key) && !this.monsters.mistakes.has(`${key}`))
          this.mistake(name, source, `it is attached to the monster ${key}, which does not exist`);
      }
      for (const glob of definition.spawns ?? [])
        if (!isKnownSpawn(glob))
          this.mistake(name, source, `it is attached to the spawn ${glob}, which does not exist`);
    }
    for (const { definition, source } of attachments) {
      const unknown = findUnknown('parameter', definition.params, Object.keys(sourced.definition.params ?? {}));
      if (unknown) this.mistake(name, source, `it attaches ${name}, but ${unknown}`);
    }
  }

  private place(builtIns: readonly string[]): void {
    const definitions = [...this.systems.values()].map(({ definition }) => definition);
    const { placed, problems } = placeSystems(definitions, builtIns, builtIns.indexOf(BEHAVIOURS));
    for (const [name, { source }] of this.systems)
      if (problems.has(name)) this.mistake(name, source, `it does not run: ${problems.get(name)}`);
    this.slots = [];
    for (const { name, slot } of placed) {
      const system = this.systems.get(name);
      if (system?.isAtHome) (this.slots[slot] ??= []).push(system);
    }
  }

  private mistake(script: string, source: Source, message: string): void {
    const problem = problemIn(source, message);
    this.ownMistakes.push({ ...problem, script });
    this.shared.tell({ kind: 'mistake', script, problem });
  }
}

function retireAllBut(scripts: Map<string, Script>, stays: (name: string) => boolean): void {
  for (const [name, script] of scripts) {
    if (stays(name)) continue;
    script.retire();
    scripts.delete(name);
  }
}
