import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'aushard-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

/** An empty folder that is removed when the tests end. */
export const tempFolder = () => mkdtempSync(join(root, 'case-'));
