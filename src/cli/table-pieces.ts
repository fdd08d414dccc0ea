import type { LoadPiece } from '../deploy/reload/live-tables.ts';
import { namedTableHashesOf, nameOfTable } from '../replay/table-marks.ts';
import type { Problem } from '../tables/load.ts';
import { mapHashOf } from '../tables/maps/hash.ts';
import { keyRows, partsOf } from '../tables/patch.ts';
import { playTablesOf, terrainUrlOf } from '../web/game-tables.ts';
import { checkContent, describeProblem } from './inputs.ts';
import type { LoadRequest } from './table-source.ts';

const ROWS_PER_PIECE = 100;
const MAX_ERRORS = 5;

/** Reads and checks the tables, and gives them a few rows at a time. */
export function* piecesOf({ folders, settings, mapHash }: LoadRequest): Generator<LoadPiece> {
  const { content, errors, warnings } = checkContent(folders, settings);
  for (const part of errors.length > 0 ? [] : partsOf(content)) {
    const rows = [...keyRows<unknown>(content[part])];
    for (let first = 0; first === 0 || first < rows.length; first += ROWS_PER_PIECE)
      yield { part, rows: rows.slice(first, first + ROWS_PER_PIECE) };
  }
  const countOf = (problems: Problem[], noun: string): string =>
    `aushard content check lists ${problems.length} ${noun}${problems.length === 1 ? '' : 's'}.`;
  const summary = {
    errors: [
      ...errors.slice(0, MAX_ERRORS).map(describeProblem),
      ...(errors.length > MAX_ERRORS ? [countOf(errors, 'error')] : []),
    ],
    warnings: warnings.length > 0 ? [countOf(warnings, 'warning')] : [],
    hashes: namedTableHashesOf(content).filter(([name]) => name !== nameOfTable('map')),
    mapHash: mapHashOf(content),
    playTables: playTablesOf(content, settings, terrainUrlOf(mapHash)),
  };
  yield { summary };
}
