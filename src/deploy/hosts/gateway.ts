import { createConnectionCounter } from '../../contracts/connection-counter.ts';
import { noLimitHits } from '../../contracts/limits.ts';
import { Gateway, type GatewayOptions } from '../../roles/gateway/gateway.ts';
import type { Transport, TransportEvents } from '../../roles/gateway/transport.ts';
import type { ListenerName } from '../adapters.ts';
import { createListeners } from '../adapters.ts';
import { withoutPauses } from '../pauses.ts';

type Defaulted = 'number' | 'connectionCounter' | 'limitHits' | 'clock';

export interface GatewayHostOptions extends Omit<GatewayOptions, Defaulted>, Partial<Pick<GatewayOptions, Defaulted>> {
  /** The port that clients are sent to, for that listener. */
  readonly portOf: (name: ListenerName) => number;
}

/** A gateway with every protocol, wherever it runs. */
export interface GatewayHost extends Pick<GatewayOptions, 'connectionCounter' | 'limitHits'> {
  readonly gateway: Gateway;
  /** Returns undefined if the connection is refused. */
  readonly accept: (name: ListenerName, transport: Transport) => TransportEvents | undefined;
}

export function hostGateway({ portOf, ...options }: GatewayHostOptions): GatewayHost {
  const { settings, number = 0, limitHits = noLimitHits(), clock = () => performance.now() } = options;
  const { connectionCounter = createConnectionCounter(settings, clock) } = options;
  const listeners = createListeners(settings, portOf);
  const gateway = new Gateway({ ...options, number, connectionCounter, limitHits, clock: withoutPauses(clock) });
  return {
    gateway,
    connectionCounter,
    limitHits,
    accept: (name, transport) => gateway.accept(listeners[name], transport),
  };
}
