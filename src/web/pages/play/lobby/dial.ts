import type { Dial, Stream } from '../../../../client/stream.ts';
import { webSocketDialer } from '../../../../client/websocket.ts';

/** For every request of the page. A browser would wait for minutes on a network that has gone silent. */
export const TIMEOUT_MS = 12_000;

/** Opens a WebSocket within `TIMEOUT_MS`. Closing it does not wait for the server to agree. */
export const dial: Dial = (address, events) =>
  new Promise((resolve, reject) => {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      reject(new Error(`${address} did not answer`));
    }, TIMEOUT_MS);
    const onOpen = (stream: Stream): void => {
      clearTimeout(timer);
      const close = (): void => {
        stream.close();
        queueMicrotask(() => events.closed());
      };
      if (isLate) close();
      else resolve({ send: (bytes) => stream.send(bytes), close });
    };
    webSocketDialer(WebSocket)(address, events).then(onOpen, reject);
  });
