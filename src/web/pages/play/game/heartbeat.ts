import { KEEPALIVE_MS, type WorldClient } from '../../../../client/world-client.ts';

/**
 * A hidden tab's repeating timers run once a minute, too seldom for the server's keepalive. Browsers throttle neither
 * incoming packets nor a timer set from a message handler, so both are used here.
 */
export function keepAliveWhileHidden(client: WorldClient): void {
  let sentAtMs = performance.now();
  const sendIfDue = (): void => {
    if (!document.hidden || performance.now() - sentAtMs < KEEPALIVE_MS) return;
    sentAtMs = performance.now();
    client.keepAlive();
  };
  client.channel.listeners.add(sendIfDue);

  const { port1, port2 } = new MessageChannel();
  port1.onmessage = (): void => {
    sendIfDue();
    setTimeout(() => port2.postMessage(0), KEEPALIVE_MS / 3);
  };
  port2.postMessage(0);
  void client.channel.closed.then(() => port1.close());
}
