import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, Server } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { tcpHandler } from '../../src/roles/gateway/tcp.ts';
import { webSocketHandler } from '../../src/roles/gateway/websocket.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';

const KINDS = {
  tcp: {
    serve: (accept) => new Server({ noDelay: true }, (socket) => tcpHandler(resolveSettings({}))(socket, accept)),
    dial: (port) => connect(port, '127.0.0.1'),
    event: 'data',
  },
  ws: {
    serve(accept) {
      const upgrade = webSocketHandler(resolveSettings({}));
      return createServer().on('upgrade', (request, socket) => upgrade(request, socket, '127.0.0.1', accept));
    },
    dial: (port) => new WebSocket(`ws://127.0.0.1:${port}`),
    event: 'message',
  },
};

for (const [name, { serve, dial, event }] of Object.entries(KINDS)) {
  const withServer = (body) => async () => {
    const transports = [];
    const server = serve((transport) => {
      transports.push(transport);
      server.emit('accepted', transport);
      return { data() {}, overhead() {}, closed() {} };
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    async function open() {
      const client = dial(server.address().port);
      const chunks = [];
      let length = 0;
      client.on(event, (chunk) => {
        chunks.push(chunk);
        length += chunk.length;
      });
      const [[transport]] = await Promise.all([
        once(server, 'accepted'),
        once(client, name === 'ws' ? 'open' : 'connect'),
      ]);
      async function heard(bytes) {
        while (length < bytes) await once(client, event);
        return Buffer.concat(chunks);
      }
      return { client, transport, heard };
    }
    try {
      await body(open);
    } finally {
      for (const transport of transports) transport.close();
      server.close();
    }
  };

  test(
    `${name}: writes of every size of header arrive whole`,
    withServer(async (open) => {
      const { transport, heard } = await open();
      const writes = [1, 125, 126, 127, 255, 256, 65_535, 65_536, 2, 200_000, 3].map((size) => randomBytes(size));
      for (const bytes of writes) transport.write(bytes);
      const all = Buffer.concat(writes);
      assert.ok((await heard(all.length)).equals(all));
    }),
  );

  test(
    `${name}: what a stalled reader cannot take is queued, in order, and the caller may reuse its buffer`,
    withServer(async (open) => {
      const { client, transport, heard } = await open();
      const reused = Buffer.alloc(60_001);
      const sent = [];
      const write = () => {
        sent.push(randomBytes(reused.length));
        reused.set(sent.at(-1));
        return transport.write(reused);
      };
      client.pause();
      while (write() < 200_000) assert.ok(sent.length < 2_000, 'no backlog was reported');
      client.resume();
      for (let more = 0; more < 50; more++) {
        write();
        await nextTurn();
      }
      const all = Buffer.concat(sent);
      assert.ok((await heard(all.length)).equals(all));
      assert.is(write(), 0);
    }),
  );

  test(
    `${name}: a write after closing does not reach whoever has the descriptor next`,
    withServer(async (open) => {
      const gone = [await open(), await open()];
      for (const { transport } of gone) {
        transport.write(Buffer.from('first'));
        transport.close();
      }
      await Promise.all(gone.map(({ client }) => once(client, 'close')));
      const next = [await open(), await open()];
      for (const { transport } of gone) transport.write(Buffer.from('stale'));
      for (const { transport, heard } of next) {
        transport.write(Buffer.from('fresh'));
        assert.is(String(await heard(5)), 'fresh');
      }
    }),
  );
}

test.run();
