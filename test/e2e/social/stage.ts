// One recorded shard for all the scenes, and players whose packets are checked one by one.
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import type { WorldClient } from '../../../src/client/world-client.ts';
import { NpcFunction } from '../../../src/tables/content.ts';
import { startShardProcess } from '../../support/command-line.ts';
import { tempFolder } from '../../support/folders.ts';
import { createGm, play } from '../../support/socket-player.ts';

const SETTINGS = [
  // The scenes are mostly waits for the next tick.
  'world.tick_ms=10',
  'world.seed=1',
  'auth.argon2_memory_kib=64',
  'limits.chat_burst=1000',
  // A script that times out on a busy machine would not replay.
  'behaviours.timeout_ms=60000',
];
/** Well beyond view of the village. */
const FAR = 30_000;

/** A packet's name and all of its fields. Ops and codes are plain numbers, so that a wrong constant shows. */
export type Expected = [name: string, fields: object];
/** What a scene checks of a packet, or nothing for one that is not its business. */
export type Lens = (packet: any) => Expected | false | undefined;

export type Actor = WorldClient & {
  name: string;
  cid: number;
  /** Waits for the next packets that pass the lens, which must be exactly these. */
  gets: (...expected: Expected[]) => Promise<void>;
  /** Passes over all that has come so far, and what is on its way. */
  skip: () => Promise<void>;
};

export const only =
  (...names: string[]): Lens =>
  ({ name, fields }) =>
    names.includes(name) && [name, fields];

export const linesOn =
  (channel: number): Lens =>
  ({ name, fields }) =>
    name === 'chat' && fields.channel === channel && [name, fields];

export const line = (channel: number, { cid, name }: Actor, message: string): Expected => [
  'chat',
  { op: 0, senderCid: cid, senderName: name, channel, message },
];

export const allGet = (actors: Actor[], ...expected: Expected[]) =>
  Promise.all(actors.map((actor) => actor.gets(...expected)));

export class Stage {
  readonly data = tempFolder();
  readonly recordings: string[] = [];
  shard: Awaited<ReturnType<typeof startShardProcess>>;
  private gm: WorldClient;
  private village: { x: number; z: number };
  private cast = new Map<Actor, Expected[]>();

  async open() {
    if (!this.shard) await createGm(this.data, 'Keeper');
    const recording = join(tempFolder(), 'scenes.rec');
    this.recordings.push(recording);
    const settings = SETTINGS.flatMap((pair) => ['--set', pair]);
    this.shard = await startShardProcess(this.data, ['--record', recording, ...settings]);
    this.gm = await play(this.shard.address, 'Keeper');
    const { model } = this.gm;
    this.village ??= model.others('npc').find(({ functions }) => functions.has(NpcFunction.guild)).lastMove.to;
  }

  async restart() {
    await this.clear();
    assert.is(await this.shard.stop(), 0);
    await this.open();
  }

  /** Carries out a GM command. */
  command(text: string) {
    return this.gm.talk.command(text);
  }

  /** Teleports a player to the NPC who founds guilds, or that far east of it. */
  async place({ name }: Actor, east = 0) {
    await this.command(`/move ${this.village.x + east},${this.village.z}`);
    await this.command(`/summon ${name}`);
  }

  sendAway(actor: Actor) {
    return this.place(actor, FAR);
  }

  /** The first of `lenses` to take a packet decides. World entry's packets are the first to be checked. */
  async enter(name: string, lenses: Lens[], address = this.shard.address): Promise<Actor> {
    const unchecked: Expected[] = [];
    const onPacket = (packet) => {
      const seen = lenses.map((lens) => lens(packet)).find(Boolean);
      if (seen) unchecked.push(seen);
    };
    const client = await play(address, name, { onPacket });
    const actor = Object.assign(client, {
      name,
      cid: client.model.cid,
      async gets(...expected: Expected[]) {
        // If too few come, the comparison says more than the timeout.
        await client.until(() => unchecked.length >= expected.length).catch(() => {});
        assert.equal(unchecked.splice(0, expected.length), expected, `${name}'s packets`);
      },
      async skip() {
        await roundTrip(client);
        unchecked.length = 0;
      },
    });
    this.cast.set(actor, unchecked);
    return actor;
  }

  /** New players who see each other, with world entry passed over. */
  async gather(names: string[], lenses: Lens[]): Promise<Actor[]> {
    const actors = await Promise.all(names.map((name) => this.enter(name, lenses)));
    for (const actor of actors) await actor.until(() => actors.every(({ cid }) => actor.model.characters.has(cid)));
    await Promise.all(actors.map((actor) => actor.skip()));
    return actors;
  }

  /** Disconnects players, none of whom may have had a packet too many or one that made no sense. */
  async dismiss(...actors: Actor[]) {
    await Promise.all(actors.map(roundTrip));
    const left = actors.map((actor) => [actor.name, ...this.cast.get(actor), ...actor.model.contradictions]);
    for (const actor of actors) this.cast.delete(actor);
    await Promise.all(actors.map((actor) => actor.close()));
    assert.equal(
      left,
      actors.map(({ name }) => [name]),
    );
  }

  clear() {
    return this.dismiss(...this.cast.keys());
  }
}

/** Nobody can kick itself. The refusal comes from the realm, behind whatever the player is owed. */
async function roundTrip(client: WorldClient) {
  const answer = client.channel.next('chat', ({ message }) => /party's leader|not another member/.test(message));
  client.party.kick(client.model.cid);
  await answer;
}
