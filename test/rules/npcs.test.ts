import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, at } from '../support/arena.ts';

const offering = (...functions) => ({ functions: functions.map((offer) => ({ function: offer, value: 1 })) });

function answersTo(arena, player, thing) {
  player.timeline.length = 0;
  player.send({ kind: 'talk', npcId: thing.id });
  arena.step();
  return player.timeline.map(({ kind, npcId }) => [kind, npcId]);
}

test('R-NPC-1: an NPC keeps its place and its functions, and cannot be drawn into a fight', () => {
  const arena = new Arena({ npcs: [{ ...offering(21, 9, 27), position: at(50, 60, 70) }] });
  const [npc] = arena.npcs;
  const ann = arena.join();
  ann.attack(npc);
  arena.wait(60_000);
  assert.equal([npc.position, ann.heard('struck'), ann.heard('moved')], [at(50, 60, 70), [], []]);
  assert.equal(arena.world.components.Npc.placement[npc.entity].functions, offering(21, 9, 27).functions);
});

test('R-NPC-2: a dialog is granted from 1,500 away, to the asker alone, and from farther there is no answer', () => {
  const arena = new Arena({ npcs: [offering(9, 21)] });
  const [npc] = arena.npcs;
  const [ann, bob] = [arena.join(at(900, 1_200)), arena.join(at(900, 1_201))];
  assert.equal(answersTo(arena, bob, npc), []);
  assert.equal(answersTo(arena, ann, npc), [['dialogGranted', npc.id]]);
  assert.equal(bob.timeline, []);
});

test('R-NPC-2: an NPC with no dialog, a monster, a player and an unknown id give no answer', () => {
  const arena = new Arena({ npcs: [offering(9, 27)], monsters: [{}] });
  const ann = arena.join();
  for (const thing of [...arena.npcs, ...arena.monsters, ann, { id: 0x4000_0999 }]) {
    assert.equal(answersTo(arena, ann, thing), []);
  }
});

test.run();
