// Reads the settings and tables that a command's options name.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { loadGivenSettings, loadSettings, type SettingSources } from '../settings/load.ts';
import { resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { type LoadResult, loadContent, type Problem, STARTER_CONTENT } from '../tables/load.ts';
import { findHazards } from './hazards/index.ts';

export interface SettingsOptions {
  readonly config?: string;
  readonly set?: readonly string[];
  readonly nats?: string;
}

/** The options of a command that reads tables. */
export interface ContentOptions extends SettingsOptions {
  readonly content?: readonly string[];
  readonly json?: boolean;
}

export const readSettings = (options: SettingsOptions): Settings => loadSettings(sourcesOf(options));
export const readGivenSettings = (options: SettingsOptions): Partial<Settings> => loadGivenSettings(sourcesOf(options));

function sourcesOf({ config, set = [], nats }: SettingsOptions): SettingSources {
  const overrides = nats === undefined ? set : [...set, `nats.url=${nats}`];
  return { file: config, environment: process.env, overrides };
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line > 0 ? `:${line}` : ''}: ${message}`;
}

export function contentFoldersOf({ content }: ContentOptions, settings: Settings): readonly string[] {
  return content ?? (settings['world.content'].length > 0 ? settings['world.content'] : [STARTER_CONTENT]);
}

/** A folder given by flag must exist, or a typo would silently start a world without its scripts. */
export function behaviourFoldersOf(
  { behaviours }: { readonly behaviours?: readonly string[] },
  contentFolders: readonly string[],
): readonly string[] {
  const missing = behaviours?.find((folder) => !statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  if (missing !== undefined)
    throw new UserError(`there is no folder ${missing}; make it, or give --behaviours another`);
  return behaviours ?? contentFolders.map((folder) => join(folder, 'behaviours'));
}

/** Loads the tables, and adds warnings about content that would spoil a live game. */
export function checkContent(folders: readonly string[], settings: Settings): LoadResult {
  const loaded = loadContent(folders, settings);
  return { ...loaded, warnings: [...loaded.warnings, ...findHazards(loaded, settings)] };
}

export function readContent(
  folders: readonly string[],
  settings: Settings = resolveSettings(),
): { content: Content; warnings: Problem[] } {
  const { content, warnings, errors } = checkContent(folders, settings);
  if (errors.length === 0) return { content, warnings };
  const rest = errors.length > 1 ? ` (aushard content check lists all ${errors.length} errors)` : '';
  throw new UserError(describeProblem(errors[0]) + rest);
}
