import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Router } from '../../src/deploy/cluster/gateway/router.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { range } from '../support/arena.ts';
import { eventually } from '../support/command-line.ts';

/** A gateway's players, all in one zone. A player's key is its seat plus one. */
function connect(players: number) {
  const zone = {
    backlogBytes: 0,
    looks: 0,
    rounds: [] as number[][],
    heard: range(players).map(() => []),
    closings: [],
  };
  const gateway = { newFanOut() {}, pass() {}, flushSeat() {}, close: (closing) => zone.closings.push(closing) };
  function tell(name, { bytes, keysAndSizes }) {
    if (name !== 'packets') return;
    zone.rounds.push([...keysAndSizes]);
    for (let at = 0, start = 0; at < keysAndSizes.length; start += keysAndSizes[at + 1], at += 2)
      zone.heard[keysAndSizes[at] - 1].push(bytes[start]);
  }
  const mesh = { id: 'gateway', lineTo: () => ++zone.looks && zone, peer: () => ({ tell }) };
  const board = new Router({ gateway: () => gateway, mesh, settings: resolveSettings() } as never);
  const openings = range(players).map((seat) => {
    const { key } = board.connect({ seat } as never, '');
    return [key, (board.handlers().attach({ key, zone: 'zone' }, 'realm') as any).token];
  });
  board.takeBatch('zone', 1, () => ({ openings, seats: [], knownChanges: [], urgent: [] }) as never);
  const send = (seat: number, size: number, mark = 0) =>
    board.toZone({ kind: 'packet', seat, bytes: Buffer.alloc(size, mark) });
  return { zone, send };
}

test("small requests go ahead of others' large packets, and all arrive in order", async () => {
  const { zone, send } = connect(9);
  for (const seat of range(8)) for (const mark of range(2)) send(seat, 32_000, mark);
  for (const mark of range(100)) send(8, 40, mark);
  await eventually(() => zone.heard.flat().length === 116);
  assert.equal(
    zone.rounds[0],
    range(100).flatMap(() => [9, 40]),
  );
  assert.equal([zone.heard, zone.closings], [[...range(8).map(() => [0, 1]), range(100)], []]);
});

test('while a zone is behind, requests wait, and only a player who floods is disconnected', async () => {
  const { zone, send } = connect(2);
  zone.backlogBytes = 2 ** 30;
  for (const mark of range(100)) {
    send(0, 32_000);
    send(1, 40, mark);
  }
  const { looks } = zone;
  await eventually(() => zone.looks > looks);
  assert.equal([zone.rounds, zone.closings.map(({ seat, cause }) => [seat, cause])], [[], [[0, 'fault']]]);
  zone.backlogBytes = 0;
  await eventually(() => zone.rounds.length);
  assert.equal(zone.heard, [[], range(100)]);
});

test.run();
