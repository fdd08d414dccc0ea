// Typed calls between roles, over anything that carries plain data in order: a thread's port, a child's channel, NATS.
import { BusyError, UsageError, UserError } from '../base/errors.ts';

/** What one end offers: functions of one plain-data request. */
export type Calls<Offered> = { [Name in keyof Offered]: (request: never) => unknown };
type Request<Offered extends Calls<Offered>, Name extends keyof Offered> = Parameters<Offered[Name]>[0];
type Answer<Offered extends Calls<Offered>, Name extends keyof Offered> = Awaited<ReturnType<Offered[Name]>>;

export type Handlers<Offered extends Calls<Offered>> = {
  readonly [Name in keyof Offered]: (
    request: Request<Offered, Name>,
    from: string,
  ) => Answer<Offered, Name> | Promise<Answer<Offered, Name>>;
};

/** The other end. All that is sent to it arrives in order. */
export interface Peer<Offered extends Calls<Offered>> {
  readonly id: string;
  /** Rejects with the handler's error, or with the reason for which the peer was abandoned. */
  call<Name extends keyof Offered & string>(
    name: Name,
    request: Request<Offered, Name>,
  ): Promise<Answer<Offered, Name>>;
  /** A call that wants no answer. */
  tell<Name extends keyof Offered & string>(name: Name, request: Request<Offered, Name>): void;
}

/** The errors that keep their class across a link, subclasses first. */
const ERRORS = [UsageError, UserError, BusyError, Error];
const NO_ANSWER = 0;

export type LinkMessage =
  | readonly [kind: 'call', serial: number, name: string, request: unknown]
  | readonly [kind: 'answer', serial: number, value: unknown]
  | readonly [kind: 'error', serial: number, type: number, message: string];

export interface LinkOptions {
  readonly send: (to: string, message: LinkMessage) => void;
  /** A handler threw an error of no expected class. The caller gets only its message. */
  readonly onFault: (call: string, error: unknown) => void;
}

/** One end's calls to its peers, and its answers to theirs. */
export class Link {
  private readonly options: LinkOptions;
  private handlers: Readonly<Record<string, (request: unknown, from: string) => unknown>> = {};
  /** By peer, then by serial. */
  private readonly unanswered = new Map<
    string,
    Map<number, { resolve(value: never): void; reject(error: Error): void }>
  >();
  private lastSerial = 0;

  constructor(options: LinkOptions) {
    this.options = options;
  }

  /** Calling it again replaces the handlers. */
  serve<Offered extends Calls<Offered>>(handlers: Handlers<Offered>): void {
    this.handlers = handlers as Link['handlers'];
  }

  /** A link with a single peer needs no id. */
  peer<Offered extends Calls<Offered>>(id = ''): Peer<Offered> {
    const { options, unanswered } = this;
    return {
      id,
      tell: (name, request) => options.send(id, ['call', NO_ANSWER, name, request]),
      call: (name, request) =>
        new Promise((resolve, reject) => {
          const serial = ++this.lastSerial;
          unanswered.set(id, (unanswered.get(id) ?? new Map()).set(serial, { resolve, reject }));
          options.send(id, ['call', serial, name, request]);
        }),
    };
  }

  receive(message: LinkMessage, from = ''): void {
    if (message[0] === 'call') return void this.answer(from, message[1], message[2], message[3]);
    const calls = this.unanswered.get(from);
    if (message[0] === 'answer') calls?.get(message[1])?.resolve(message[2] as never);
    else calls?.get(message[1])?.reject(new ERRORS[message[2]](message[3]));
    calls?.delete(message[1]);
  }

  /** Fails the calls that the peer has not answered. */
  abandon(reason: Error, id = ''): void {
    const calls = this.unanswered.get(id);
    this.unanswered.delete(id);
    for (const call of calls?.values() ?? []) call.reject(reason);
  }

  private async answer(from: string, serial: number, name: string, request: unknown): Promise<void> {
    const { onFault, send } = this.options;
    try {
      const value = await this.handlers[name](request, from);
      if (serial !== NO_ANSWER) send(from, ['answer', serial, value]);
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const type = ERRORS.findIndex((Class) => error instanceof Class);
      if (ERRORS[type] === Error) onFault(name, error);
      if (serial !== NO_ANSWER) send(from, ['error', serial, type, error.message]);
    }
  }
}

/** An object whose every method, but for those of `own`, is answered by `call`. */
export function remoteService<Service extends object>(
  call: (method: keyof Service & string, request: unknown) => Promise<unknown>,
  own: Partial<Service> = {},
): Service {
  return new Proxy({} as Service, {
    get: (_, method: keyof Service & string) => own[method] ?? ((request: unknown) => call(method, request)),
  });
}
