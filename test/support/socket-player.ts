import { WebSocket } from 'ws';
import { LoginClient } from '../../src/client/login-client.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { webSocketDialer } from '../../src/client/websocket.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { aushard } from './command-line.ts';
import { KNIGHT, PASSWORD } from './stepped-shard.ts';

/** Enters with a character named as its account, over the transport that the address names. */
export async function play(address: string, name: string, extra = {}, tid = KNIGHT) {
  const options = { dial: address.startsWith('ws:') ? webSocketDialer(WebSocket) : dialTcp, ...extra };
  const lobby = await LoginClient.connect(address, options);
  const [world] = await lobby.listWorlds();
  await lobby.signIn(name, PASSWORD);
  if ((await lobby.chooseWorld(world)).length === 0) await lobby.createCharacter(name, tid);
  const ticket = await lobby.getTicket(name);
  await lobby.close();
  return WorldClient.enter(ticket, options);
}

export const hear = (player: WorldClient, text: string) =>
  player.until(() => player.model.chat.find((line) => line.text.includes(text)));

export async function createGm(data: string, name: string) {
  await aushard(['account', 'create', name, '--gm', '3', '--password-stdin', '--data', data], { input: PASSWORD });
}

export const possessionsOf = ({ model }: WorldClient) => ({
  level: model.self.level,
  exp: model.self.exp,
  gold: model.self.gold,
  items: model.inventory().map(({ tid, count, status, slot }) => ({ tid, count, status, slot })),
});

/** The giver trades that much gold, and perhaps a stack, for nothing. */
export async function giveByTrade(giver: WorldClient, taker: WorldClient, gold: number, stack?: { iid: number }) {
  const bothSee = (check) => Promise.all([giver, taker].map((one) => one.until(() => check(one.model.trade))));
  giver.trade.ask(taker.model.cid);
  await taker.until(() => taker.model.trade.stage === 'asked');
  taker.trade.accept();
  await bothSee(({ stage }) => stage === 'open');
  if (stack) giver.trade.offer(stack.iid);
  giver.trade.offerGold(gold);
  await taker.until(() => taker.model.trade.other.gold === gold);
  for (const { trade } of [giver, taker]) trade.lock();
  await bothSee(({ own, other }) => own.isLocked && other.isLocked);
  for (const { trade } of [giver, taker]) trade.confirm();
  await bothSee(({ stage }) => stage === 'none');
}
