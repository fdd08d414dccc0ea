import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A TCP proxy to a port on loopback. While `isCut`, it drops all bytes and closes nothing, as a dead network does. */
export async function silentProxy(port: number) {
  const sockets = new Set<Socket>();
  const forward = (from: Socket, to: Socket) => {
    sockets.add(from);
    from.on('data', (bytes) => proxy.isCut || to.write(bytes));
    from.on('error', () => {});
    from.on('close', () => proxy.isCut || to.end());
  };
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    site: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    isCut: false,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return proxy;
}
