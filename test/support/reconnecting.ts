// For tests of reconnecting, on a stepped shard or cluster.
import { MemoryLink } from '../../bench/memory-link.ts';

export const RECONNECTING = { 'limits.reconnect_seconds': 60 };

/** The starter world's skills. */
export const Tid = {
  heavyCut: 1,
  battleTempo: 4,
  pommelKnock: 7,
  emberDart: 12,
  nettleArrow: 175,
  lightFoot: 157,
  mend: 611,
};

/** The client on its new connection, with all that came over it. */
export async function resume(shard, client, { account = `${client.model.self.name}-account`, address = '' } = {}) {
  const link = Object.assign(new MemoryLink(), address ? { address } : {});
  const packets: any[] = [];
  const options = { ...shard.options, dial: link.dialer(shard), onPacket: (packet) => packets.push(packet) };
  const back: any = await shard.run(client.resume(account, options));
  await shard.step(200);
  return Object.assign(back, { packets, link });
}

/** The TIDs of the skills whose effects the client shows on its own character. */
export const effectsShown = ({ model }) => model.skills.statusesOf(model.cid).map(({ skillTid }) => skillTid);
