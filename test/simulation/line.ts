import type { Random } from '../../src/base/random.ts';
import type { Dial, Stream, StreamEvents } from '../../src/client/stream.ts';

/** A connection that holds what its client sends until `flush`, and then delivers it in pieces of any size. */
export class Line implements Stream {
  isOpen = true;
  private server: Stream;
  private unsent: Uint8Array[] = [];
  private isHangingUp = false;

  async open(dial: Dial, address: string, { data, closed }: StreamEvents) {
    this.server = await dial(address, {
      data,
      closed: () => {
        this.isOpen = false;
        closed();
      },
    });
    return this;
  }

  send(bytes: Uint8Array) {
    if (!this.isHangingUp) this.unsent.push(bytes);
  }

  close() {
    this.isHangingUp = true;
  }

  flush(scissors: Random) {
    const bytes = Buffer.concat(this.unsent.splice(0));
    for (let at = 0; at < bytes.length; ) {
      const end = at + scissors.whole(1, scissors.below(2) === 0 ? 8 : bytes.length);
      this.server.send(new Uint8Array(bytes.subarray(at, end)));
      at = end;
    }
    if (this.isHangingUp) this.server.close();
  }
}
