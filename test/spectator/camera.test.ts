import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Playback } from '../../src/client/spectator/playback.ts';
import { transcribe } from '../../src/client/spectator/transcript.ts';
import { stateHash } from '../../src/engine/state-hash.ts';
import { readBlocks } from '../../src/protocols/spectator/codec/framing.ts';
import { Arena, assertNear, at, BRUTE, distance, PREY, range } from '../support/arena.ts';
import { destinationsOf } from '../support/clips.ts';
import { film } from '../support/filming.ts';

const PLACE = { kind: 'place', x: 0, z: 0 };
const following = ({ id, name }) => ({ kind: 'player', id, name });
const namesOf = (list) => list.map(({ name }) => name);
const typesIn = ({ bytes }) => [...readBlocks(bytes)].map(({ type }) => type.toString(16));
const byId = (playback: Playback) => playback.figures().sort((a, b) => a.id - b.id);

/** Over two minutes of running, fighting, dying, teleporting and leaving. Gives where the runner was in each tick. */
function busyScene(subjectOf?) {
  const monsters = [
    { ...PREY, home: at(300) },
    { ...BRUTE, name: 'Ogre', home: at(0, 900) },
  ];
  const arena = new Arena({ monsters, npcs: [{ position: at(-500) }] });
  const [runner, fighter, leaver] = range(3).map(() => arena.join());
  const finish = subjectOf && film(arena, subjectOf(runner));
  const [startedAt, truth] = [arena.now, new Map()];
  const deeds = {
    20: () => fighter.attack(arena.monsters[0]),
    500: () => leaver.leave(),
    1_100: () => fighter.attack(arena.monsters[1]),
    1_500: () => runner.teleport(at(900_000, -900_000)),
    1_700: () => runner.teleport(at(100)),
    1_900: () => fighter.resurrect(),
  };
  for (const tick of range(2_800)) {
    const { x, z } = runner.position;
    if (tick % 70 === 0) runner.runTo(at(x + 1_900 * Math.cos(tick), z + 1_900 * Math.sin(tick)));
    deeds[tick]?.();
    arena.step();
    truth.set(arena.now - startedAt, runner.position);
  }
  return { arena, runner, truth, clip: finish?.() };
}

const [ofPlace, ofRunner] = [busyScene(() => PLACE), busyScene(following)];

test('a camera changes nothing in the world', () => {
  const unseen = stateHash(busyScene().arena.world);
  assert.equal([stateHash(ofPlace.arena.world), stateHash(ofRunner.arena.world)], [unseen, unseen]);
});

test('there is a chunk for every 30 s and a keyframe for every 60, each with its own blocks', () => {
  const { segments } = ofPlace.clip;
  assert.is(
    segments.map(({ kind, startMs }) => `${kind[0]}${startMs / 1_000}`).join(' '),
    'k0 c0 c30 k60 c60 c90 k120 c120',
  );
  assert.is(typesIn(segments[0]).join(' '), '62 c1 4c 4c 4c 3 3 3 61 11');
  const inChunks = new Set(segments.filter(({ kind }) => kind === 'chunk').flatMap(typesIn));
  assert.equal(inChunks, new Set(['3', '4c', '51', '5e', '61', '65']));
});

test('hits, deaths, arrivals and departures are told by name', () => {
  const { arrivals, deaths, departures, hits } = transcribe(ofPlace.clip);
  assert.equal(namesOf(deaths), ['Worm', 'Player2']);
  assert.equal(namesOf(departures).slice(0, 3), ['Worm', 'Player3', 'Player1']);
  assert.equal(namesOf(arrivals.filter(({ atMs }) => atMs > 0)), ['Worm', 'Player1']);
  assert.ok(arrivals.some(({ name, role }) => name === 'Npc 1' && role === 'npc'));
  const { name, by, amount, outcome } = hits.at(-1);
  assert.equal([name, by, outcome], ['Player2', 'Ogre', 'hit']);
  assert.is(amount, ofPlace.runner.heard('struck').at(-1).damage);
});

test('seeking gives the same scene as playing through', () => {
  for (const { clip } of [ofPlace, ofRunner]) {
    const [played, sought] = [new Playback(clip), new Playback(clip)];
    const edges = clip.segments.flatMap(({ endMs }) => [Math.max(0, endMs - 1), endMs, endMs + 1]);
    const moments = [...range(200).map((index) => 701 * index), ...edges].sort((a, b) => a - b);
    const seen = moments.map((ms) => {
      played.playTo(ms);
      return byId(played);
    });
    for (const [index, ms] of [...moments.entries()].reverse()) {
      sought.seek(ms);
      assert.equal(byId(sought), seen[index], `at ${ms} ms`);
    }
    assert.ok(seen.flat().some(({ isDead }) => isDead));
  }
});

test('a followed player is shown where it was, across a teleport far beyond 16 bits', () => {
  const { clip, runner, truth } = ofRunner;
  const path = transcribe(clip).paths.get(runner.name);
  for (const point of path.slice(1)) assertNear(distance(point, truth.get(point.atMs)), 0, 1.5, `at ${point.atMs} ms`);
  assert.equal(
    path.filter(({ isTeleport }) => isTeleport).map(({ x, z }) => [x, z]),
    [
      [900_000, -900_000],
      [100, 0],
    ],
  );
  const playback = new Playback(clip);
  playback.seek(1_100);
  assertNear(distance(byId(playback)[0].at, truth.get(1_100)), 0, 2, 'between two waypoints');
});

test('a destination beyond 16 bits is cut short on its line', () => {
  const arena = new Arena();
  const player = arena.join();
  const finish = film(arena, PLACE);
  player.runTo(at(-2_000_000, 1_000_000));
  arena.step();
  const [to] = destinationsOf(transcribe(finish()).paths.get(player.name));
  assert.is(to.x, -65_534);
  assertNear(to.z, 32_767, 1);
});

test('a claimed jump that the shard believes is a teleport, though no event says so', () => {
  const arena = new Arena({ settings: { 'movement.trust_client': true } });
  const cheat = arena.join();
  const finish = film(arena, PLACE);
  for (const x of [100, 5_000]) cheat.ask({ kind: 'move', claim: at(x), running: true });
  const path = transcribe(finish()).paths.get(cheat.name);
  assert.equal(
    path.map(({ x, isTeleport }) => [x, isTeleport]),
    [
      [0, false],
      [100, false],
      [5_000, true],
    ],
  );
});

test('a clip has what is heard at its centre, last words too, and no whisper or command', () => {
  const arena = new Arena();
  const [inside, near, far, remote] = [0, 5_000, 20_000, 30_000].map((x) => arena.join(at(x)));
  const finish = film(arena, PLACE, { radius: 1_000 });
  for (const player of [inside, near, far, remote])
    for (const text of ['said', '/s shouted', '/help']) player.ask({ kind: 'chat', text });
  inside.ask({ kind: 'chat', text: 'secret', to: near.name });
  assert.ok(near.heard('spoke').some(({ text }) => text === 'secret'));
  inside.send({ kind: 'chat', text: 'bye \0 한' });
  inside.leave();
  arena.step();
  assert.equal(
    transcribe(finish()).lines.map(({ name, channel, text }) => `${name} ${channel} ${text}`),
    [
      'Player1 say said',
      'Player1 shout shouted',
      'Player2 say said',
      'Player2 shout shouted',
      'Player3 shout shouted',
      'Player1 say bye   한',
    ],
  );
});

test('in a crowd it keeps its own player, then other players, then the nearest', () => {
  const arena = new Arena({
    monsters: [
      { name: 'Far', home: at(400) },
      { name: 'Near', home: at(50) },
    ],
  });
  const [, , star] = [arena.join(), arena.join(at(7_000)), arena.join()];
  const castOf = (maxUnits: number) => {
    const clip = film(arena, following(star), { maxUnits })();
    return [clip.header.isCrowded, ...namesOf(transcribe(clip).arrivals).sort()];
  };
  assert.equal(castOf(1), [true, 'Player3']);
  assert.equal(castOf(4), [true, 'Near', 'Player1', 'Player2', 'Player3']);
  assert.is(castOf(5)[0], false);
});

test.run();
