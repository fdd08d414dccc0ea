import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';

/** Stands between one process and its nats-server, and loses the messages to it that `drops` picks. */
export async function tapNats(natsPort: number) {
  const tap = { url: '', drops: (_subject: string, _payload: Buffer): unknown => false, dropped: 0 };
  const server = createServer((client) => {
    const nats = connect(natsPort, '127.0.0.1');
    let unread = Buffer.alloc(0);
    for (const socket of [client, nats]) {
      socket.setNoDelay().on('error', () => {});
      socket.on('close', () => [client, nats].map((end) => end.destroy()));
    }
    client.pipe(nats);
    nats.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      for (let lineEnd = unread.indexOf('\r\n'); lineEnd >= 0; lineEnd = unread.indexOf('\r\n')) {
        const words = unread.toString('latin1', 0, lineEnd).split(' ');
        const isMessage = words[0].endsWith('MSG');
        const end = lineEnd + 2 + (isMessage ? Number(words.at(-1)) + 2 : 0);
        if (unread.length < end) return;
        if (isMessage && tap.drops(words[1], unread.subarray(lineEnd + 2, end))) tap.dropped++;
        else client.write(unread.subarray(0, end));
        unread = unread.subarray(end);
      }
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  tap.url = `nats://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return tap;
}
