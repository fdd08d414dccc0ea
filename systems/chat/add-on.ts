import { ADD_ON_LIMITS } from '../../src/contracts/add-ons.ts';
import type { Remark } from '../../src/contracts/social.ts';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import { nameOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { isBlocking, isInGroup, tellRealm } from '../social/social-state.ts';
import type { AddOnRefusal, AddOnRequest } from './messages.ts';
import { isMuted, playersInEarshot, takesAddOns } from './speech.ts';

const PACE = { burst: ADD_ON_LIMITS.burst, everyMs: 1_000 / ADD_ON_LIMITS.perSecond };
const SERVER_PREFIX = 'AC.';

/** Success is silent. A client that did not ask for add-on messages is sent nothing at all about them. */
export function requestAddOnMessage(world: World, player: number, message: AddOnRequest): void {
  if (!takesAddOns(world, player)) return;
  const reason = check(world, player, message) ?? relay(world, player, message);
  if (reason) world.events.toSelf(player, { kind: 'addOnRefused', requestId: message.requestId, reason });
}

function check(world: World, player: number, { prefix, payload }: AddOnRequest): AddOnRefusal | undefined {
  if (isMuted(world, player)) return 'forbidden';
  if (!/^[!-~]{1,16}$/.test(prefix)) return 'badPrefix';
  if (prefix.startsWith(SERVER_PREFIX)) return 'forbidden';
  if (payload.length > ADD_ON_LIMITS.payloadBytes) return 'tooLong';
  return takeToken(world.components.Chatter.addOnsFullAt, player, world.now, PACE) ? undefined : 'tooFast';
}

function remarkOf({ prefix, payload }: AddOnRequest): Remark {
  return { kind: 'addOn', prefix, payload: Buffer.from(payload).toString('base64') };
}

function relay(world: World, player: number, message: AddOnRequest): AddOnRefusal | undefined {
  if (message.channel === 'say') {
    const audience = playersInEarshot(world, player, 'say').filter((listener) => takesAddOns(world, listener));
    world.events.toPlayers(audience, player, { kind: 'addOnSent', message });
    return undefined;
  }
  if (message.channel === 'party' || message.channel === 'guild') {
    if (!isInGroup(world, player, message.channel)) return 'notInGroup';
    tellRealm(world, player, { kind: 'remark', to: message.channel, remark: remarkOf(message) });
    return undefined;
  }
  if (message.channel !== 'whisper') return 'notAvailable';
  const listener = world.names.find(message.to);
  if (listener === undefined) {
    if (!world.area) return 'offline';
    tellRealm(world, player, {
      kind: 'whisper',
      to: message.to,
      remark: remarkOf(message),
      requestId: message.requestId,
    });
    return undefined;
  }
  if (!takesAddOns(world, listener) || isBlocking(world, listener, player, 'whispers')) return 'recipientUnable';
  world.events.toPlayer(listener, player, { kind: 'addOnSent', message: { ...message, to: nameOf(world, listener) } });
  return undefined;
}
