// Reads the settings and tables that a command's options name.
import { UserError } from '../messages/errors.ts';
import { loadSettings } from '../settings/load.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { loadContent, type Problem, STARTER_CONTENT } from '../tables/load.ts';

export interface SettingsOptions {
  readonly config?: string;
  readonly set?: readonly string[];
}

export function readSettings({ config, set }: SettingsOptions): Settings {
  return loadSettings({ file: config, environment: process.env, overrides: set });
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line > 0 ? `:${line}` : ''}: ${message}`;
}

export function readContent(folders: readonly string[] = [STARTER_CONTENT]): { content: Content; warnings: Problem[] } {
  const { content, warnings, errors } = loadContent(folders);
  if (errors.length === 0) return { content, warnings };
  const rest = errors.length > 1 ? ` (aushard content check lists all ${errors.length} errors)` : '';
  throw new UserError(describeProblem(errors[0]) + rest);
}
