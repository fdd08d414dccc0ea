import type { MessagePort } from 'node:worker_threads';
import { IntList } from '../../base/int-list.ts';
import type { Headcount } from '../../contracts/headcount.ts';
import type { Limit } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import { ByteWriter } from '../../protocols/common/codec/bytes.ts';
import type { FromThread, Question, ToThread } from './messages.ts';

/** Waking the tick's thread for each packet would cost it as much as reading the sockets itself. */
const GATHER_MS = 4;

/** A gateway thread's way to the realm and the zone. All that it sends arrives in order. */
export class Uplink implements Headcount {
  readonly realm = new Proxy({} as LobbyRequests, {
    get: (_, method: keyof LobbyRequests) => (request: unknown) => this.ask({ kind: 'realm', method, request }),
  });
  private readonly port: MessagePort;
  private readonly packets = new ByteWriter();
  private readonly seatsAndSizes = new IntList();
  private readonly unanswered = new Map<number, (answer: ToThread & { kind: 'answer' }) => void>();
  private lastSerial = 0;

  constructor(port: MessagePort) {
    this.port = port;
  }

  readonly zone = (message: ZoneMessage): void => {
    if (message.kind !== 'packet') return this.post({ kind: 'zone', message });
    if (this.packets.length === 0) setTimeout(() => this.postPackets(), GATHER_MS);
    this.packets.append(message.bytes);
    this.seatsAndSizes.push(message.seat);
    this.seatsAndSizes.push(message.bytes.length);
  };

  arrive(address: string, refuse: (limit: Limit) => void): void {
    void this.ask({ kind: 'arrive', address }).then((limit) => limit && refuse(limit as Limit));
  }

  leave(address: string): void {
    this.post({ kind: 'leave', address });
  }

  post(message: FromThread): void {
    this.postPackets();
    this.port.postMessage(message);
  }

  hear(answer: ToThread & { kind: 'answer' }): void {
    this.unanswered.get(answer.serial)?.(answer);
    this.unanswered.delete(answer.serial);
  }

  private ask(question: Question): Promise<unknown> {
    const serial = ++this.lastSerial;
    this.post({ ...question, serial });
    return new Promise((resolve, reject) => {
      this.unanswered.set(serial, ({ value, error }) => (error ? reject(error) : resolve(value)));
    });
  }

  private postPackets(): void {
    const { packets, seatsAndSizes } = this;
    if (packets.length === 0) return;
    const message: FromThread = { kind: 'packets', bytes: packets.copy(), seatsAndSizes: seatsAndSizes.view().slice() };
    this.port.postMessage(message);
    packets.length = 0;
    seatsAndSizes.length = 0;
  }
}
