import { randomBytes } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { Msg, NatsConnection, Subscription } from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { BusyError, UserError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';
import { IncomingLine, OutgoingLine, roomIn } from './lines.ts';
import type { Membership } from './membership.ts';

const MOST_BACKLOG_BYTES = 512 * 2 ** 20;
const GIVE_UP_MS = 60_000;
const MOST_SENDERS = 10_000;

/** What a process offers: functions of one plain-data request. */
type Calls<Offered> = { [Name in keyof Offered]: (request: never) => unknown };
type Request<Offered extends Calls<Offered>, Name extends keyof Offered> = Parameters<Offered[Name]>[0];
type Answer<Offered extends Calls<Offered>, Name extends keyof Offered> = Awaited<ReturnType<Offered[Name]>>;

export type Handlers<Offered extends Calls<Offered>> = {
  readonly [Name in keyof Offered]: (
    request: Request<Offered, Name>,
    from: string,
  ) => Answer<Offered, Name> | Promise<Answer<Offered, Name>>;
};

/** Another process. All that is sent to it arrives in order. */
export interface Peer<Offered extends Calls<Offered>> {
  readonly id: string;
  /** Rejects with a `BusyError` if the peer is given up before it has answered. */
  call<Name extends keyof Offered & string>(
    name: Name,
    request: Request<Offered, Name>,
  ): Promise<Answer<Offered, Name>>;
  tell<Name extends keyof Offered & string>(name: Name, request: Request<Offered, Name>): void;
}

const ERRORS = { user: UserError, busy: BusyError, other: Error };

type Message =
  /** Serial 0 wants no answer. */
  | readonly [kind: 'call', serial: number, name: string, request: unknown]
  | readonly [kind: 'answer', serial: number, value: unknown]
  | readonly [kind: 'error', serial: number, type: keyof typeof ERRORS, message: string];

interface Contact {
  readonly line: OutgoingLine;
  readonly unanswered: Map<number, { resolve(value: never): void; reject(error: Error): void }>;
}

/** One address in a cluster, and its calls to and from the others. */
export class Mesh {
  readonly id = randomBytes(8).toString('hex');
  /** The peer that is never given up for being silent. */
  lifeline: string | undefined;
  private readonly member: Membership;
  private readonly nats: NatsConnection;
  private readonly prefix: string;
  private readonly log: Logger;
  private readonly contacts = new Map<string, Contact>();
  private readonly senders = new Map<string, IncomingLine>();
  private subscription: Subscription | undefined;
  private handlers: Readonly<Record<string, (request: unknown, from: string) => unknown>> = {};
  private lastSerial = 0;

  constructor(member: Membership, settings: Settings, log: Logger) {
    this.member = member;
    this.nats = member.nats;
    this.prefix = settings['cluster.name'];
    this.log = log;
  }

  /** Calling it again replaces the handlers. */
  serve<Offered extends Calls<Offered>>(handlers: Handlers<Offered>): void {
    this.handlers = handlers as Mesh['handlers'];
    this.subscription ??= this.nats.subscribe(this.subject('*', this.id, '*'), {
      callback: (error, message) => (error ? undefined : this.receive(message)),
    });
  }

  peer<Offered extends Calls<Offered>>(id: string): Peer<Offered> {
    return {
      id,
      tell: (name, request) => this.send(id, ['call', 0, name, request]),
      call: (name, request) =>
        new Promise((resolve, reject) => {
          const serial = ++this.lastSerial;
          this.contactOf(id).unanswered.set(serial, { resolve, reject });
          this.send(id, ['call', serial, name, request]);
        }),
    };
  }

  /** Undefined if nothing has been sent there. */
  lineTo(id: string | undefined): Pick<OutgoingLine, 'backlogBytes' | 'failingSince'> | undefined {
    return this.contacts.get(id ?? '')?.line;
  }

  async drained(): Promise<void> {
    await Promise.all([...this.contacts.values()].map(({ line }) => line.drained()));
  }

  /** Drops what has not reached that peer, and fails the calls that it has not answered. */
  forget(id: string): void {
    const contact = this.contacts.get(id);
    if (!contact) return;
    this.contacts.delete(id);
    contact.line.close();
    for (const call of contact.unanswered.values()) call.reject(new BusyError('a process of the cluster has gone'));
  }

  close(): void {
    this.subscription?.unsubscribe();
    this.subscription = undefined;
    for (const id of this.contacts.keys()) this.forget(id);
    for (const line of this.senders.values()) line.close();
  }

  private contactOf(id: string): Contact {
    const known = this.contacts.get(id);
    if (known) return known;
    const [subject, reply] = [this.subject('line', id, this.id), this.subject('receipt', this.id, id)];
    const line: OutgoingLine = new OutgoingLine({
      number: ++this.lastSerial,
      room: () => roomIn(this.nats),
      // With a reply subject, NATS says at once if nobody listens.
      publish: (payload) => this.nats.publish(subject, payload, { reply }),
      onFailure: (isFinal) => {
        const isHopeless = id !== this.lifeline && performance.now() - (line.failingSince ?? 0) > GIVE_UP_MS;
        // While NATS is away everyone is silent, and may still be waiting for an answer on this line.
        if (isFinal || (isHopeless && this.member.hasValidLease && this.member.isSteady)) this.forget(id);
      },
    });
    const contact = { line, unanswered: new Map() };
    this.contacts.set(id, contact);
    return contact;
  }

  private send(id: string, message: Message): void {
    const { line } = this.contactOf(id);
    if (this.subscription && line.backlogBytes < MOST_BACKLOG_BYTES) return line.send(serialize(message));
    if (this.subscription) this.log.error({ peer: id }, 'a process of the cluster is too far behind, and is given up');
    this.forget(id);
  }

  private subject(kind: 'line' | 'receipt' | '*', to: string, from: string): string {
    return `${this.prefix}.to.${to}.${from}.${kind}`;
  }

  private receive({ subject, data }: Msg): void {
    const [from, kind] = subject.split('.').slice(-2);
    try {
      if (kind === 'receipt') return this.contacts.get(from)?.line.takeReceipt(data);
      for (const bytes of this.lineFrom(from).receive(data))
        if (this.subscription) this.hear(from, deserialize(bytes) as Message);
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
    if (senders.size > MOST_SENDERS) senders.delete(senders.keys().next().value as string);
    return line;
  }

  private hear(from: string, message: Message): void {
    if (message[0] === 'call') return void this.answer(from, message[1], message[2], message[3]);
    const { unanswered } = this.contacts.get(from) ?? {};
    if (message[0] === 'answer') unanswered?.get(message[1])?.resolve(message[2] as never);
    else unanswered?.get(message[1])?.reject(new ERRORS[message[2]](message[3]));
    unanswered?.delete(message[1]);
  }

  private async answer(from: string, serial: number, name: string, request: unknown): Promise<void> {
    try {
      const value = await this.handlers[name](request, from);
      if (serial > 0) this.send(from, ['answer', serial, value]);
    } catch (error) {
      const type = error instanceof UserError ? 'user' : error instanceof BusyError ? 'busy' : 'other';
      if (type === 'other') this.log.error({ call: name, err: error }, 'a call from the cluster failed');
      if (serial > 0) this.send(from, ['error', serial, type, (error as Error).message]);
    }
  }
}
