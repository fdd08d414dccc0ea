// How sockets end. An `error` event that nobody listens to would end this process.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, Server } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { tcpHandler } from '../../src/roles/gateway/tcp.ts';
import { webSocketHandler } from '../../src/roles/gateway/websocket.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';

function createWebSocketServer(accept, settings) {
  const upgrade = webSocketHandler(settings);
  return createServer().on('upgrade', (request, socket) => upgrade(request, socket, '127.0.0.1', accept));
}

const createTcpServer = (accept, settings) => new Server((socket) => tcpHandler(settings)(socket, accept));

/** Gives the test a client, and the server's end of it. A refused connection gets no listeners from the gateway. */
const withConnection =
  (kind: 'tcp' | 'ws', body, { isRefused = false } = {}) =>
  async () => {
    const [faults, messages] = [[], []];
    const accept = (transport) => {
      server.emit('accepted', transport);
      if (isRefused) return undefined;
      return {
        data: (chunk) => messages.push(chunk.length),
        overhead() {},
        closed: (fault) => fault && faults.push(fault),
      };
    };
    const serve = kind === 'tcp' ? createTcpServer : createWebSocketServer;
    const server = serve(accept, resolveSettings({ 'limits.frame_bytes': 4_096 }));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address();
    const client = kind === 'tcp' ? connect(port, '127.0.0.1') : new WebSocket(`ws://127.0.0.1:${port}`);
    client.on('error', () => {});
    const [[socket], [transport]] = await Promise.all([
      once(server, 'connection'),
      once(server, 'accepted'),
      once(client, kind === 'tcp' ? 'connect' : 'open'),
    ]);
    const ended = new Promise((resolve) => socket.on('close', resolve));
    try {
      await body({ client, socket, transport, faults, messages, ended });
    } finally {
      for (const end of [socket, client._socket ?? client]) end.destroy?.();
      server.close();
    }
  };

for (const isRefused of [false, true]) {
  const when = isRefused ? 'even on a connection that was refused' : 'and ends that connection';
  test(
    `tcp: a reset is caught, ${when}`,
    withConnection(
      'tcp',
      async ({ client, socket, ended }) => {
        socket.resume();
        client.resetAndDestroy();
        await ended;
        assert.is(socket.errored.code, 'ECONNRESET');
      },
      { isRefused },
    ),
  );

  test(
    `ws: a broken frame is caught, ${when}`,
    withConnection(
      'ws',
      async ({ client, faults, ended }) => {
        client._socket.write(Uint8Array.of(0xff, 0xff));
        await ended;
        assert.is(/Invalid WebSocket frame/.test(faults.join()), !isRefused);
      },
      { isRefused },
    ),
  );
}

test(
  'ws: a message of more than eight of the largest frames is refused',
  withConnection('ws', async ({ client, faults, messages, ended }) => {
    for (const size of [32_768, 32_769]) client.send(new Uint8Array(size));
    client.close();
    await ended;
    assert.equal([messages, faults], [[32_768], ['Max payload size exceeded']]);
  }),
);

for (const kind of ['tcp', 'ws'] as const) {
  test(
    `${kind}: closing lets go of the socket at once, with all that a stalled reader has left queued`,
    withConnection(kind, async ({ client, socket, transport }) => {
      client.pause();
      const bytes = new Uint8Array(1_000_000);
      for (let writes = 0; transport.write(bytes) < bytes.length; writes++)
        assert.ok(writes < 200, 'no backlog was reported');
      transport.close();
      assert.ok(socket.destroyed);
    }),
  );
}

test.run();
