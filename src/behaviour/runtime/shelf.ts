import type { ScriptChange, ScriptProblem } from '../../messages/scripts.ts';
import type { Attachment, Behaviour } from '../api/behaviour.ts';
import type { MonsterDefinition } from '../api/monster.ts';
import type { System } from '../api/system.ts';
import { evaluate } from './evaluate.ts';
import type { Listener } from './news.ts';
import { type Definition, problemIn, type Source, type Sourced } from './source.ts';
import type { Watchdog } from './watchdog.ts';

const DEFINING = /\.define(Behaviour|System|Monster)\b/;

/** What all the files come to, together. */
export interface Definitions {
  readonly scripts: ReadonlyMap<string, Sourced<Behaviour | System>>;
  readonly monsters: ReadonlyMap<string, Sourced<MonsterDefinition>>;
  readonly attachments: readonly Sourced<Attachment>[];
}

/** The last good version of every file. It knows no world. */
export class Shelf {
  /** By path: why the file's newest version is not the one that runs. */
  readonly problems = new Map<string, ScriptProblem>();
  /** In the order of their first loading, so that a copy of a file does not oust it. */
  private readonly sources = new Map<string, Source>();
  private readonly watchdog: Watchdog;
  private readonly tell: Listener;

  constructor(watchdog: Watchdog, tell: Listener) {
    this.watchdog = watchdog;
    this.tell = tell;
  }

  apply(change: ScriptChange): void {
    const { path } = change;
    this.problems.delete(path);
    if (change.kind === 'removed') {
      if (this.sources.delete(path)) this.tell({ kind: 'unloaded', file: path });
      return;
    }
    const outcome = change.kind === 'broken' ? change.problem : evaluate(change, this.watchdog);
    if ('definitions' in outcome) {
      if (outcome.definitions.length === 0 && change.kind === 'compiled' && DEFINING.test(change.code)) {
        this.tell({
          kind: 'mistake',
          script: '',
          problem: problemIn(
            outcome,
            'it defines something, but exports nothing that runs; write export default before it',
          ),
        });
      }
      return this.put(outcome);
    }
    this.problems.set(path, outcome);
    this.tell({ kind: 'notLoaded', problem: outcome });
  }

  put(source: Source): void {
    this.sources.set(source.path, source);
    this.tell({ kind: 'loaded', file: source.path, names: [...new Set(source.definitions.map(({ name }) => name))] });
  }

  locate(stack: string): ReturnType<Source['locate']> {
    return [...this.sources.values()].map((source) => source.locate(stack)).find(Boolean);
  }

  definitions(): Definitions {
    const scripts = new Map<string, Sourced<Behaviour | System>>();
    const monsters = new Map<string, Sourced<MonsterDefinition>>();
    const attachments: Sourced<Attachment>[] = [];
    for (const source of [...this.sources.values()].sort((a, b) => a.layer - b.layer)) {
      for (const definition of source.definitions) {
        if (definition.definition === 'attachment') attachments.push({ definition, source });
        else if (definition.definition === 'monster') this.claim(monsters, { definition, source });
        else this.claim(scripts, { definition, source });
      }
    }
    for (const { definition, source } of attachments) {
      if (definition.behaviour && !scripts.has(definition.name))
        scripts.set(definition.name, { definition: definition.behaviour, source });
    }
    return { scripts, monsters, attachments };
  }

  private claim<Kind extends Definition>(byName: Map<string, Sourced<Kind>>, claimant: Sourced<Kind>): void {
    const { name } = claimant.definition;
    const holder = byName.get(name)?.source;
    if (!holder || holder.layer < claimant.source.layer) byName.set(name, claimant);
    else {
      const problem = problemIn(claimant.source, `the name ${name} is taken, in ${holder.path}; give this one another`);
      this.tell({ kind: 'mistake', script: name, problem });
    }
  }
}
