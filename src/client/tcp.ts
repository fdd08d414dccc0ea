import { once } from 'node:events';
import { connect } from 'node:net';
import type { Dial } from './stream.ts';

export const dialTcp: Dial = async (address, events) => {
  const colon = address.lastIndexOf(':');
  const socket = connect({ host: address.slice(0, colon), port: Number(address.slice(colon + 1)), noDelay: true });
  await once(socket, 'connect');
  // 'close' follows every error.
  socket.on('error', () => {});
  socket.on('data', (chunk) => events.data(chunk));
  socket.on('close', () => events.closed());
  return { send: (bytes) => socket.write(bytes), close: () => socket.end() };
};
