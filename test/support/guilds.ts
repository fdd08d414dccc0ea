import { play } from './socket-player.ts';
import type { webShard } from './web-shard.ts';

type Shard = Awaited<ReturnType<typeof webShard>>;

export const GUILD_HASH = 'the-hash-of-a-password';

/** Stores a guild of new characters, given as `{ name: rank }`. Gives them, still in game. */
export async function storeGuild(shard: Shard, guild: { id: number; name: string; notice?: string }, ranks: object) {
  const players = await Promise.all(Object.keys(ranks).map((name) => play(shard.address, name)));
  const members = Object.values(ranks).map((rank, at) => ({ id: players[at].model.cid, rank, joinedAt: 2_000 }));
  const { store } = shard.roles;
  await store.transaction(() =>
    store.social.putGuild({ notice: '', createdAt: 1_000, passwordHash: GUILD_HASH, members, ...guild }),
  );
  return players;
}
