import { randomBytes } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { Msg, NatsConnection, Subscription } from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { BusyError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';
import { type Calls, type Handlers, Link, type LinkMessage, type Peer } from '../link.ts';
import type { BatchReceiver, BatchSender, LineState, Network } from '../network.ts';
import { NatsBatchSender, subscribeToBatches } from './batch-stream.ts';
import { IncomingLine, OutgoingLine, roomIn } from './lines.ts';
import type { Membership } from './membership.ts';

const MAX_BACKLOG_BYTES = 512 * 2 ** 20;
const GIVE_UP_MS = 60_000;
const MAX_SENDERS = 10_000;

/** A cluster's network, over NATS. */
export class Mesh implements Network {
  readonly id = randomBytes(8).toString('hex');
  lifeline: string | undefined;
  private readonly member: Membership;
  private readonly nats: NatsConnection;
  private readonly settings: Settings;
  private readonly log: Logger;
  private readonly link = new Link({
    send: (to, message) => this.send(to, message),
    onFault: (call, err) => this.log.error({ call, err }, 'a call from the cluster failed'),
  });
  private readonly lines = new Map<string, OutgoingLine>();
  private readonly senders = new Map<string, IncomingLine>();
  private subscription: Subscription | undefined;
  private lastLineNumber = 0;

  constructor(member: Membership, settings: Settings, log: Logger) {
    this.member = member;
    this.nats = member.nats;
    this.settings = settings;
    this.log = log;
  }

  serve<Offered extends Calls<Offered>>(handlers: Handlers<Offered>): void {
    this.link.serve(handlers);
    this.subscription ??= this.nats.subscribe(this.subject('*', this.id, '*'), {
      callback: (error, message) => (error ? undefined : this.receive(message)),
    });
  }

  peer<Offered extends Calls<Offered>>(id?: string): Peer<Offered> {
    return this.link.peer(id);
  }

  batchesTo(gateway: string): BatchSender {
    return new NatsBatchSender(this.nats, this.settings, gateway, this.id);
  }

  receiveBatches(receiver: BatchReceiver): void {
    subscribeToBatches(this.nats, this.settings, this.id, receiver);
  }

  lineTo(id: string | undefined): LineState | undefined {
    return this.lines.get(id ?? '');
  }

  async drained(): Promise<void> {
    await Promise.all([...this.lines.values()].map((line) => line.drained()));
  }

  forget(id: string): void {
    this.lines.get(id)?.close();
    this.lines.delete(id);
    this.link.abandon(new BusyError('a process of the cluster has gone'), id);
  }

  close(): void {
    this.subscription?.unsubscribe();
    this.subscription = undefined;
    for (const id of this.lines.keys()) this.forget(id);
    for (const line of this.senders.values()) line.close();
  }

  private openLine(id: string): OutgoingLine {
    const known = this.lines.get(id);
    if (known) return known;
    const [subject, reply] = [this.subject('line', id, this.id), this.subject('receipt', this.id, id)];
    const line: OutgoingLine = new OutgoingLine({
      number: ++this.lastLineNumber,
      room: () => roomIn(this.nats),
      // With a reply subject, NATS says at once if nobody listens.
      publish: (payload) => this.nats.publish(subject, payload, { reply }),
      onFailure: (isFinal) => {
        const isHopeless = id !== this.lifeline && performance.now() - (line.failingSince ?? 0) > GIVE_UP_MS;
        // While NATS is away everyone is silent, and may still be waiting for an answer on this line.
        if (isFinal || (isHopeless && this.member.hasValidLease && this.member.isSteady)) this.forget(id);
      },
    });
    this.lines.set(id, line);
    return line;
  }

  private send(id: string, message: LinkMessage): void {
    const line = this.openLine(id);
    if (this.subscription && line.backlogBytes < MAX_BACKLOG_BYTES) return line.send(serialize(message));
    if (this.subscription) this.log.error({ peer: id }, 'a process of the cluster is too far behind, and is given up');
    this.forget(id);
  }

  private subject(kind: 'line' | 'receipt' | '*', to: string, from: string): string {
    return `${this.settings['cluster.name']}.to.${to}.${from}.${kind}`;
  }

  private receive({ subject, data }: Msg): void {
    const [from, kind] = subject.split('.').slice(-2);
    try {
      if (kind === 'receipt') return this.lines.get(from)?.takeReceipt(data);
      for (const bytes of this.lineFrom(from).receive(data))
        if (this.subscription) this.link.receive(deserialize(bytes) as LinkMessage, from);
    } catch (error) {
      this.log.error({ peer: from, err: error }, 'a message from the cluster cannot be read');
    }
  }

  private lineFrom(id: string): IncomingLine {
    const { senders } = this;
    const line =
      senders.get(id) ??
      new IncomingLine((receipt) => this.nats.publish(this.subject('receipt', id, this.id), receipt));
    // The one that has been silent longest comes first.
    senders.delete(id);
    senders.set(id, line);
    if (senders.size > MAX_SENDERS) senders.delete(senders.keys().next().value as string);
    return line;
  }
}
