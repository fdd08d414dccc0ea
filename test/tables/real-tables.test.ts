import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { countCreatures } from '../../src/tables/content.ts';
import { type LoadResult, loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { needsReference, referencePath } from '../support/reference.ts';

const withTables = needsReference(test, 'tables');
let loaded: LoadResult | undefined;
const real = () => (loaded ??= loadContent([referencePath('tables')]));

withTables("the game's own tables load whole, with no error", () => {
  const { content, errors } = real();
  assert.equal(errors, []);
  assert.equal(
    [content.characters.size, content.items.size, content.npcs.length, content.shops.size, content.growth.size],
    [2_028, 16_973, 586, 182, 13],
  );
  assert.equal([content.spawnPoints.length, countCreatures(content)], [12_802, 34_132]);
});

withTables("the game's own loose ends are a handful of counts", () => {
  const counts = real().warnings.map(({ message }) => Number(/: (\d+) \(first/.exec(message)?.[1]));
  assert.equal(counts, [154, 205, 476, 471, 1_711, 8, 23, 16, 1]);
});

withTables('the starter world uses only TIDs, faces and hair styles that the client has', () => {
  const starter = loadContent([STARTER_CONTENT]).content;
  const { characters, items } = real().content;
  for (const { tid, attackable, faces, hairs } of starter.characters.values()) {
    assert.is(characters.get(tid)?.attackable, attackable, `template ${tid}`);
    if (faces > 0) assert.equal([faces, hairs], [characters.get(tid).faces, characters.get(tid).hairs]);
  }
  for (const { tid, itemType, part } of starter.items.values()) {
    assert.equal([items.get(tid)?.itemType, items.get(tid)?.part], [itemType, part], `item ${tid}`);
  }
});

test.run();
