// The opening sequence and the heartbeat, which travel by route and on no channel.
import { type Frame, FrameType, Route } from './frames.ts';
import { type Address, Reader, written } from './values.ts';

const LOG_IN = 0x01;
const AUTHORISED = 0x03;
const ADDRESS_BYTES = 3;

export type GatewayMessage =
  | { readonly kind: 'logIn'; readonly key: number }
  | { readonly kind: 'heartbeat' }
  | { readonly kind: 'authorised' }
  | { readonly kind: 'address'; readonly address: Address };

/** Returns undefined if the frame holds no gateway message. */
export function gatewayMessageOf({ type, route, payload }: Frame): GatewayMessage | undefined {
  if (type !== FrameType.gateway && type !== FrameType.plainGateway) return undefined;
  if (route === Route.heartbeat) return { kind: 'heartbeat' };
  // A crash report may follow the key.
  if (route === Route.login && payload[0] === LOG_IN)
    return { kind: 'logIn', key: new Reader(payload.subarray(1)).u32() };
  if (route !== Route.opening) return undefined;
  if (payload.length === ADDRESS_BYTES) return { kind: 'address', address: new Reader(payload).address() };
  return payload.length === 1 && payload[0] === AUTHORISED ? { kind: 'authorised' } : undefined;
}

export function encodeGatewayMessage(message: GatewayMessage): { route: Address; payload: Uint8Array } {
  switch (message.kind) {
    case 'logIn':
      return { route: Route.login, payload: written((out) => out.u8(LOG_IN).u32(message.key).u8(0)) };
    case 'heartbeat':
      return { route: Route.heartbeat, payload: new Uint8Array(0) };
    case 'authorised':
      return { route: Route.opening, payload: Uint8Array.of(AUTHORISED) };
    case 'address':
      return { route: Route.opening, payload: written((out) => out.address(message.address)) };
  }
}

/** Whether its payload is a channel message. */
export function isOnChannel({ type, route }: Frame, from: 'client' | 'server'): boolean {
  if (type === FrameType.channel || type === FrameType.plainChannel) return true;
  return from === 'server' && type === FrameType.gateway && route === Route.channels;
}
