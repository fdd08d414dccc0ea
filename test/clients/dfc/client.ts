import { EventEmitter, once } from 'node:events';
import type { Dial, Stream } from '../../../src/client/stream.ts';
import type { AvatarLooks } from '../../../src/protocols/dfc/codec/characters.ts';
import {
  type Chat,
  type ClientMessage,
  encodeClientMessage,
} from '../../../src/protocols/dfc/codec/client-messages.ts';
import type { EntityTypes } from '../../../src/protocols/dfc/codec/entities.ts';
import {
  decodeFrame,
  type Frame,
  FrameSplitter,
  FrameType,
  writeFrame,
} from '../../../src/protocols/dfc/codec/frames.ts';
import {
  encodeGatewayMessage,
  type GatewayMessage,
  gatewayMessageOf,
  isOnChannel,
} from '../../../src/protocols/dfc/codec/gateway-messages.ts';
import {
  type ListedCharacter,
  readServerMessage,
  type ServerMessage,
} from '../../../src/protocols/dfc/codec/server-messages.ts';
import { FIRST_SEQUENCE, type Step, StepFlag } from '../../../src/protocols/dfc/codec/updates.ts';
import { type Address, Reader, written } from '../../../src/protocols/dfc/codec/values.ts';
import { DfcModel } from './model.ts';

const TIMEOUT_MS = 20_000;
const HEARTBEAT_MS = 15_000;

type Heard = ServerMessage | GatewayMessage;
type HeardOf<Kind extends Heard['kind']> = Heard & { readonly kind: Kind };

/** A DFC client for tests: it keeps all that it hears, and a `model` of what it sees. */
export class DfcClient {
  readonly model = new DfcModel();
  readonly heard: Heard[] = [];
  /** Why the connection ended, once it has. */
  ending: Error | undefined;
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  readonly closed = once(this.emitter, 'end');
  private readonly splitter = new FrameSplitter();
  private readonly types: EntityTypes = new Map();
  private stream: Stream | undefined;
  private address: Address = '0.0';
  private sequence = FIRST_SEQUENCE;

  static async connect(address: string, dial: Dial): Promise<DfcClient> {
    const client = new DfcClient();
    client.stream = await dial(address, {
      data: (chunk) => client.receive(chunk),
      closed: () => client.end(new Error('the connection was closed')),
    });
    const heartbeat = setInterval(() => client.sendByRoute({ kind: 'heartbeat' }), HEARTBEAT_MS).unref();
    void client.closed.then(() => clearInterval(heartbeat));
    return client;
  }

  async logIn(key: number): Promise<void> {
    const answer = this.next('address');
    this.sendByRoute({ kind: 'logIn', key });
    this.address = (await answer).address;
    await this.ask({ kind: 'characterConnect' }, 'characterConnected');
  }

  async listCharacters(): Promise<readonly ListedCharacter[]> {
    return (await this.ask({ kind: 'listCharacters' }, 'characterList')).characters;
  }

  /** Undefined if it is refused. */
  async createCharacter(name: string, looks: AvatarLooks): Promise<ListedCharacter | undefined> {
    const answer = await this.ask({ kind: 'createCharacter', name, looks }, 'characterCreated', 'characterList');
    return answer.kind === 'characterCreated' ? answer : undefined;
  }

  /** Resolves once it has control of the character. */
  async enter(characterId?: number): Promise<void> {
    await this.ask({ kind: 'selectCharacter', characterId }, 'characterSelected');
    await this.ask({ kind: 'groupConnect' }, 'zoneConnect');
    this.send({ kind: 'zoneLoaded' });
    await this.until(() => this.model.hasControl);
  }

  /** Gives the sequence that the server will acknowledge. */
  step(...steps: (Pick<Step, 'x' | 'y'> & Partial<Step>)[]): number {
    this.sequence = (this.sequence + 1) & 0xff;
    this.send({
      kind: 'move',
      behaviourId: this.model.self?.behaviourId ?? 0,
      sequence: this.sequence,
      steps: steps.map((step) => ({ flags: StepFlag.forward, heading: 0, ...step })),
    });
    return this.sequence;
  }

  say(text: string, to: Chat['to'] = 'zone'): void {
    this.send({ kind: 'chat', to, text });
  }

  /** Sends it, and gives the next message of one of those kinds. */
  ask<Kind extends Heard['kind']>(message: ClientMessage, ...kinds: Kind[]): Promise<HeardOf<Kind>> {
    const answer = this.next(...kinds);
    this.send(message);
    return answer;
  }

  send(message: ClientMessage): void {
    this.sendFrame({ type: FrameType.channel, source: this.address, payload: encodeClientMessage(message) });
  }

  sendByRoute(message: GatewayMessage): void {
    this.sendFrame({ type: FrameType.gateway, ...encodeGatewayMessage(message) });
  }

  sendFrame(frame: Omit<Frame, 'destination'>): void {
    this.sendRaw(written((out) => writeFrame(out, { destination: '0.0', ...frame })));
  }

  sendRaw(bytes: Uint8Array): void {
    if (!this.ending) this.stream?.send(bytes);
  }

  next<Kind extends Heard['kind']>(...kinds: Kind[]): Promise<HeardOf<Kind>> {
    const start = this.heard.length;
    return this.until(() =>
      this.heard.slice(start).find((heard): heard is HeardOf<Kind> => kinds.includes(heard.kind as Kind)),
    );
  }

  /** Resolves with the first truthy result of `check`, which is tried now and whenever more has been heard. */
  async until<Result>(check: () => Result): Promise<NonNullable<Result>> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    for (;;) {
      const result = check();
      if (result) return result;
      if (this.ending) throw this.ending;
      await once(this.emitter, 'change', { signal }).catch(() => {
        throw new Error(`waited ${TIMEOUT_MS} ms for ${check.toString()}`);
      });
    }
  }

  async close(): Promise<void> {
    this.stream?.close();
    await this.closed;
  }

  private receive(chunk: Uint8Array): void {
    try {
      this.splitter.push(chunk);
      for (let bytes = this.splitter.next(); bytes; bytes = this.splitter.next()) this.hear(decodeFrame(bytes));
      this.emitter.emit('change');
    } catch (error) {
      this.stream?.close();
      this.end(error as Error);
    }
  }

  private hear(frame: Frame): void {
    if (!isOnChannel(frame, 'server'))
      return void this.heard.push(gatewayMessageOf(frame) ?? { kind: 'unknown', bytes: frame.payload });
    const reader = new Reader(frame.payload);
    const message = readServerMessage(reader, this.types);
    if (reader.left > 0) throw new Error(`${reader.left} bytes follow the last field of ${message.kind}`);
    this.heard.push(message);
    this.model.apply(message);
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    this.emitter.emit('change');
    this.emitter.emit('end');
  }
}
