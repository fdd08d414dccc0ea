import { gzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { loadContent } from '../../src/tables/load.ts';
import { gameTablesOf } from '../../src/web/game-tables.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { starter } from '../support/stepped-shard.ts';

test('a skill is described from its numbers', () => {
  const skills = Object.values(gameTablesOf(starter, resolveSettings()).skills);
  const textOf = (name: string) => skills.find((skill) => skill.name === name).levels[0].text;
  assert.is(textOf('Pommel Knock'), 'Deals 120% weapon damage. Stuns for 2 s.');
  assert.is(textOf('Nettle Arrow'), 'Deals 110% weapon damage. 4 damage every 1 s and −30% run speed for 6 s.');
  assert.is(textOf('Squall'), 'Deals 150% weapon damage and 6 air damage. Hits all near the target.');
  assert.is(textOf('Mend'), 'Restores 50 health. On you or a selected player.');
  assert.is(textOf('Thick Hide'), '+1 defence and +8% max health.');
});

needsReference(test, 'tables')(
  'of the game’s own skills, the page gets every name, and the numbers of those on sale',
  () => {
    const { content } = loadContent([referencePath('tables')]);
    const { skills } = gameTablesOf(content, resolveSettings());
    for (const { tid, name, isHeroic, works, classes } of content.skills.values()) {
      const { levels = [], ...info } = skills[tid];
      assert.is(info.name, name);
      assert.is(levels.length > 0, classes.length > 0 && !isHeroic && works !== 'notAtAll', name);
      for (const { text } of levels) assert.not.match(text, /undefined|NaN| {2}| \./, name);
    }
    assert.is(
      Object.values(skills).find(({ name }) => name === 'Spirit Snap').levels[0].text,
      '+10% elemental resistance (5 elements).',
    );
    assert.ok(gzipSync(JSON.stringify(skills)).length < 64_000);
  },
);

test.run();
