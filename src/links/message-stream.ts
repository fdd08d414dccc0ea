// Link messages over a pipe: each is its size, and then its bytes as V8 serialises it.
import type { Readable, Writable } from 'node:stream';
import { deserialize, serialize } from 'node:v8';
import type { LinkMessage } from './link.ts';

const SIZE_BYTES = 4;

export function writeMessage(pipe: Writable, message: LinkMessage): void {
  const body = serialize(message);
  const size = Buffer.allocUnsafe(SIZE_BYTES);
  size.writeUInt32LE(body.length);
  pipe.cork();
  pipe.write(size);
  pipe.write(body);
  pipe.uncork();
}

/** Each message gets a turn of its own, so that what awaits an answer has run before the next message comes. */
export function readMessages(pipe: Readable, receive: (message: LinkMessage) => void): void {
  let bodySize = 0;
  pipe.on('readable', () => {
    for (;;) {
      const needed = bodySize || SIZE_BYTES;
      const part: Buffer | null = pipe.read(needed);
      // A part is short only if the other end died while it was writing.
      if (part?.length !== needed) return;
      if (bodySize > 0) setImmediate(receive, deserialize(part));
      bodySize = bodySize > 0 ? 0 : part.readUInt32LE();
    }
  });
}
