import {
  type CompiledScript,
  describeScriptProblem,
  type LoadFailure,
  type ScriptChange,
  type ScriptFault,
  type ScriptProblem,
} from '../../contracts/scripts.ts';
import type { Attachment, Behaviour } from '../api/behaviour.ts';
import type { Command } from '../api/command.ts';
import type { Door, InstanceDefinition } from '../api/map.ts';
import type { MonsterDefinition } from '../api/monster.ts';
import type { NpcDefinition } from '../api/npc.ts';
import type { Quest, Title } from '../api/quest.ts';
import type { System } from '../api/system.ts';
import type { Listener } from './script-events.ts';
import { type Definition, problemIn, type Source, type Sourced, scriptNameOf } from './source.ts';

type ByName<Kind extends Definition> = Map<string, Sourced<Kind>>;

const namesIn = ({ definitions }: Source): string[] => [
  ...new Set(definitions.filter(({ definition }) => definition !== 'condition').map(scriptNameOf)),
];

/** The definitions of all script files together. */
export interface Definitions {
  readonly scripts: ByName<Behaviour | System>;
  readonly monsters: ByName<MonsterDefinition>;
  readonly commands: ByName<Command>;
  readonly npcs: ByName<NpcDefinition>;
  readonly quests: ByName<Quest>;
  readonly titles: ByName<Title>;
  readonly doors: ByName<Door>;
  readonly instances: ByName<InstanceDefinition>;
  readonly attachments: readonly Sourced<Attachment>[];
  readonly spawnNames: readonly (string | undefined)[];
}

/** How a version has done so far. One that is `untried` has not run. */
export type Verdict = 'good' | 'untried' | 'faulty' | 'switchedOff';

export interface ModuleCacheOptions {
  readonly evaluate: (script: CompiledScript) => Source | ScriptProblem;
  readonly verdictOf: (source: Source) => Verdict;
  readonly tell: Listener;
}

/** The version of every file that runs, and one to fall back to. It knows no world. */
export class ModuleCache {
  /** By path: why the file's newest version is not the one that runs. */
  readonly problems = new Map<string, ScriptProblem>();
  /** In the order of their first loading, so that a copy of a file does not oust it. */
  private readonly sources = new Map<string, Source>();
  private readonly lastGood = new Map<string, Source>();
  /** By path: the newest version, while the last good one runs in its place. */
  private readonly rejected = new Map<string, Source>();
  private readonly leftOut = new WeakSet<Source>();
  private takenNames: ScriptFault[] = [];
  private readonly options: ModuleCacheOptions;
  private readonly tell: Listener;

  constructor(options: ModuleCacheOptions) {
    this.options = options;
    this.tell = options.tell;
  }

  apply(change: ScriptChange): void {
    const { path } = change;
    this.problems.delete(path);
    if (change.kind === 'removed') {
      this.lastGood.delete(path);
      this.rejected.delete(path);
      if (this.sources.delete(path)) this.tell({ kind: 'unloaded', file: path });
      return;
    }
    const outcome = change.kind === 'broken' ? change.problem : this.options.evaluate(change);
    if ('definitions' in outcome) {
      if (outcome.missingExport) this.tell({ kind: 'mistake', script: '', problem: outcome.missingExport });
      return this.put(outcome);
    }
    this.problems.set(path, outcome);
    this.tell({ kind: 'notLoaded', problem: outcome });
  }

  put(source: Source): void {
    const { path } = source;
    const before = this.sources.get(path);
    if (before) {
      const verdict = this.options.verdictOf(before);
      const isBetterThanNone = verdict !== 'switchedOff' && !this.lastGood.has(path);
      if (verdict === 'good' || isBetterThanNone) this.lastGood.set(path, before);
    }
    this.rejected.delete(path);
    this.problems.delete(path);
    this.sources.set(path, source);
    this.tell({ kind: 'loaded', file: path, names: namesIn(source) });
  }

  /**
   * Replaces a new version in which `script` has failed with the last good one. If that fails too, the edit was not to
   * blame, and the new version returns. Returns whether another version will run.
   */
  fallBack(source: Source, script: string, problem: ScriptProblem): boolean {
    const { path } = source;
    if (this.sources.get(path) !== source) return true;
    const rejected = this.rejected.get(path);
    const other = rejected ?? this.lastGood.get(path);
    if (!other?.definitions.some((one) => scriptNameOf(one) === script && !source.definitions.includes(one)))
      return false;
    this.sources.set(path, other);
    this.lastGood.delete(path);
    if (rejected) {
      this.rejected.delete(path);
      this.problems.delete(path);
      this.tell({ kind: 'loaded', file: path, names: namesIn(other) });
    } else {
      this.rejected.set(path, source);
      this.problems.set(path, problem);
      this.tell({ kind: 'fellBack', script, problem });
    }
    return true;
  }

  /** The running version of a file that a stack trace passes through. */
  sourceIn(stack: string): Source | undefined {
    return [...this.sources.values()].find((source) => source.locate(stack));
  }

  loadFailures(): LoadFailure[] {
    const byText = new Map<string, LoadFailure>();
    for (const [path, problem] of this.problems) {
      const text = describeScriptProblem(problem);
      byText.set(text, { ...problem, paths: [...(byText.get(text)?.paths ?? []), path] });
    }
    return [...byText.values()];
  }

  mistakes(): ScriptFault[] {
    const missingExports = [...this.sources.values()].flatMap(({ missingExport }) => missingExport ?? []);
    return [...missingExports.map((problem) => ({ ...problem, script: '' })), ...this.takenNames];
  }

  /** `hasSpawn` decides the files' `onlyIf`. */
  definitions(hasSpawn: (glob: string) => boolean): Definitions {
    const sources = [...this.sources.values()].filter((source) => this.isWanted(source, hasSpawn));
    const [scripts, monsters, commands, npcs, quests, titles, doors, instances] = Array.from(
      { length: 8 },
      () => new Map(),
    );
    const byKind = {
      behaviour: scripts,
      system: scripts,
      monster: monsters,
      command: commands,
      npc: npcs,
      quest: quests,
      title: titles,
      door: doors,
      instance: instances,
    };
    const attachments: Sourced<Attachment>[] = [];
    this.takenNames = [];
    for (const source of sources.toSorted((a, b) => a.layer - b.layer)) {
      for (const definition of source.definitions) {
        if (definition.definition === 'attachment') attachments.push({ definition, source });
        else if (definition.definition !== 'condition')
          this.claim(byKind[definition.definition], { definition, source });
      }
    }
    for (const { definition, source } of attachments) {
      if (definition.behaviour && !scripts.has(definition.name))
        scripts.set(definition.name, { definition: definition.behaviour, source });
    }
    const inInstances = [...(instances as Definitions['instances']).values()].flatMap(({ definition }) =>
      (definition.monsters ?? []).flatMap(({ spawn }) => spawn ?? []),
    );
    const spawnNames = [...monsters.keys(), ...inInstances, ...sources.flatMap((source) => source.spawnNames ?? [])];
    return { scripts, monsters, commands, npcs, quests, titles, doors, instances, attachments, spawnNames };
  }

  private isWanted(source: Source, hasSpawn: (glob: string) => boolean): boolean {
    const unmet = source.definitions.find(({ definition, name }) => definition === 'condition' && !hasSpawn(name));
    if (!unmet) this.leftOut.delete(source);
    else if (!this.leftOut.has(source)) {
      this.leftOut.add(source);
      this.tell({ kind: 'leftOut', file: source.path, spawn: unmet.name });
    }
    return !unmet;
  }

  private claim(byName: ByName<Definition>, claimant: Sourced<Definition>): void {
    const { name } = claimant.definition;
    const holder = byName.get(name)?.source;
    if (!holder || holder.layer < claimant.source.layer) byName.set(name, claimant);
    else {
      const problem = problemIn(claimant.source, `the name ${name} is taken, in ${holder.path}; give this one another`);
      this.takenNames.push({ ...problem, script: name });
      this.tell({ kind: 'mistake', script: name, problem });
    }
  }
}
