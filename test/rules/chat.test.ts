import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, at, BRUTE, kindsOf, range } from '../support/arena.ts';

const say = (player, text, fields = {}) => player.ask({ kind: 'chat', text, ...fields });
const linesHeardBy = (player) => player.heard('spoke').map(({ text }) => text);

function playersAt(...xs: number[]) {
  const arena = new Arena();
  return xs.map((x) => arena.join(at(x)));
}

test('R-CHAT-1: a line reaches its sender and everyone within the view radius', () => {
  const players = playersAt(0, 8_000, 8_001);
  say(players[0], 'hello');
  assert.equal(players.map(linesHeardBy), [['hello'], ['hello'], []]);
});

test('R-CHAT-1: a whisper reaches both ends at any distance, in any case, and nobody else', () => {
  const [ann, bob, cat] = playersAt(0, 1e6, 1);
  say(ann, '/psst', { to: bob.name.toUpperCase() });
  say(ann, 'note', { to: ann.name });
  assert.equal([ann, bob, cat].map(linesHeardBy), [['/psst', 'note'], ['/psst'], []]);
  assert.is(bob.heard('spoke', ann)[0].to, bob.name);
});

test('R-CHAT-5: /w whispers to the name that follows it', () => {
  const [ann, bob, cat] = playersAt(0, 1e6, 1);
  say(ann, `/w ${bob.name} /two  words`);
  assert.equal([ann, bob, cat].map(linesHeardBy), [['/two  words'], ['/two  words'], []]);
  assert.match(say(ann, `/w ${bob.name} `)[0].text, 'Usage');
});

test('R-CHAT-1: a whisper to someone who has left, or is still loading, gets a system message', () => {
  const [ann, bob] = playersAt(0, 1e6);
  const cat = ann.arena.admit();
  bob.leave();
  for (const { name } of [bob, cat]) say(ann, 'hello?', { to: name });
  assert.equal([ann.notices, linesHeardBy(ann)], [['Player2 is not online.', 'Player3 is not online.'], []]);
});

test('of two players who show one name, the newer gets its whispers until it leaves', () => {
  const [ann, renamed] = playersAt(0, 1);
  const heir = ann.arena.admit();
  ann.arena.world.commands[0].admission.profile.name = renamed.name;
  heir.ask({ kind: 'enter' });
  say(ann, 'one', { to: renamed.name });
  heir.leave();
  say(ann, 'two', { to: renamed.name });
  assert.equal([heir, renamed].map(linesHeardBy), [['one'], ['two']]);
});

test('a player who blocks whispers gets none, and the sender is told', () => {
  const [ann, bob] = playersAt(0, 1e6);
  bob.ask({ kind: 'blockWhispers', isOn: true });
  assert.equal(kindsOf(say(ann, 'one', { to: bob.name })), ['whisperBlocked']);
  bob.ask({ kind: 'blockWhispers', isOn: false });
  say(ann, 'two', { to: bob.name });
  assert.equal(linesHeardBy(bob), ['two']);
});

test('R-CHAT-2: an empty line, or one of 256 bytes with its colour, is dropped', () => {
  const [ann] = playersAt(0);
  const isRelayed = (length, colour?) => say(ann, 'x'.repeat(length), { colour }).length > 0;
  assert.equal(
    [0, 1, 255, 256].map((length) => isRelayed(length)),
    [false, true, true, false],
  );
  assert.equal(
    [0, 248, 249].map((length) => isRelayed(length, 'FF0000')),
    [false, true, false],
  );
});

test('R-CHAT-4: a line that starts with / is handed on as a command, and never relayed', () => {
  const [ann, bob] = playersAt(0, 1);
  for (const line of ['/speed 2', '/sigh', '/', '/party']) {
    say(ann, line, { colour: 'FF0000' });
    assert.equal(ann.arena.world.reports, [{ kind: 'commandTyped', playerId: ann.id, line }]);
  }
  assert.equal([ann, bob].map(linesHeardBy), [[], []]);
});

test('R-CHAT-5: /s carries three view radii, and /p and /g say that there is no such group', () => {
  const players = playersAt(0, 24_000, 24_001);
  const [ann] = players;
  for (const line of ['/s over here', '/s', '/p hi', '/g hi']) say(ann, line);
  assert.equal(players.map(linesHeardBy), [['over here'], ['over here'], []]);
  assert.is(ann.heard('spoke')[0].channel, 'shout');
  assert.equal(ann.notices, ['Usage: /s <text>', 'You are not in a party.', 'You are not in a guild.']);
});

test('a flood gets ten lines through, of any kind, and then two a second', () => {
  const [ann, bob] = playersAt(0, 1);
  const flood = () => {
    for (const index of range(12))
      ann.send({ kind: 'chat', text: index % 3 ? 'spam' : '/s spam', to: index % 3 === 1 ? bob.name : undefined });
    ann.arena.wait(1_000);
    return linesHeardBy(bob).length;
  };
  assert.equal([flood(), flood()], [10, 12]);
  assert.equal(
    ann.notices,
    range(12).map(() => 'You are talking too fast. That line was not sent.'),
  );
});

test('R-DEATH-3: the dead can chat', () => {
  const arena = new Arena({ dice: 0, monsters: [BRUTE] });
  const ann = arena.join();
  ann.fallTo(arena.monsters[0]);
  assert.equal(kindsOf(say(ann, 'ouch')), ['spoke']);
});

test.run();
