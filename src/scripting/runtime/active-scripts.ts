import { findTemplate } from '../../../systems/spawning/monsters.ts';
import type { ScriptFault } from '../../contracts/scripts.ts';
import type { Attachment, Behaviour } from '../api/behaviour.ts';
import { findUnknown } from '../api/schema.ts';
import type { System } from '../api/system.ts';
import { BehaviourScript } from './behaviour-script.ts';
import { keyOf } from './checks.ts';
import { DefinedMonsters } from './defined-monsters.ts';
import type { Definitions } from './module-cache.ts';
import { placeSystems } from './placement.ts';
import type { Shared } from './script.ts';
import { problemIn, type Source, type Sourced } from './source.ts';
import { spawnMatcher } from './spawn-names.ts';
import { SystemScript } from './system-script.ts';

export const BEHAVIOURS = 'behaviours';

/** The scripts that are at work in a world. Each is matched with its new definition by name. */
export class ActiveScripts {
  readonly behaviours = new Map<string, BehaviourScript>();
  readonly systems = new Map<string, SystemScript>();
  /** By the index of the built-in system that they run before. */
  slots: (SystemScript[] | undefined)[] = [];
  private readonly shared: Shared;
  private readonly monsters: DefinedMonsters;
  private ownMistakes: ScriptFault[] = [];

  constructor(shared: Shared) {
    this.shared = shared;
    this.monsters = new DefinedMonsters(shared.world, shared.tell);
  }

  /** As of the last update. */
  mistakes(): ScriptFault[] {
    return [...this.monsters.mistakes.values(), ...this.ownMistakes];
  }

  /** Call it inside a tick, because monsters may come and go. */
  update({ scripts, monsters, attachments, spawnNames }: Definitions, builtIns: readonly string[]): void {
    const kindOf = (name: string): string | undefined => scripts.get(name)?.definition.definition;
    const isKnownSpawn = spawnMatcher(this.shared.world.content, spawnNames);
    this.ownMistakes = [];
    this.monsters.update(monsters);
    for (const [name, system] of this.systems) {
      if (kindOf(name) === 'system') continue;
      system.undoAll();
      this.systems.delete(name);
    }
    for (const [name, behaviour] of this.behaviours) {
      if (kindOf(name) === 'behaviour') continue;
      behaviour.releaseAll();
      this.behaviours.delete(name);
    }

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
    for (const { name, slot } of placed) (this.slots[slot] ??= []).push(this.systems.get(name) as SystemScript);
  }

  private mistake(script: string, source: Source, message: string): void {
    const problem = problemIn(source, message);
    this.ownMistakes.push({ ...problem, script });
    this.shared.tell({ kind: 'mistake', script, problem });
  }
}
