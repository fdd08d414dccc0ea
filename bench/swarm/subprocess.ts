// Calls into another process, as if its functions were here.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { UsageError, UserError } from '../../src/base/errors.ts';

type Services = Record<string, (request: never) => unknown>;

interface Call {
  readonly name: string;
  readonly request: unknown;
}

interface Reply {
  readonly value?: unknown;
  readonly failure?: { readonly message: string; readonly blame: 'usage' | 'user' | 'us' };
}

/** For the other process. It lasts as long as its parent listens. */
export function serve(services: Services): void {
  async function answer({ name, request }: Call): Promise<Reply> {
    try {
      return { value: await services[name](request as never) };
    } catch (error) {
      if (!(error instanceof UserError)) return { failure: { message: `${(error as Error).stack}`, blame: 'us' } };
      return { failure: { message: error.message, blame: error instanceof UsageError ? 'usage' : 'user' } };
    }
  }
  process.on('message', (call: Call) => void answer(call).then((reply) => process.send?.(reply)));
  process.on('disconnect', () => process.exit());
}

export class Subprocess<Offered extends Services> {
  private readonly child: ChildProcess;
  private readonly gone: Promise<Reply>;

  /** `prefix` is a command that runs the rest of its arguments. */
  constructor(label: string, script: URL, prefix: readonly string[]) {
    const [command, ...args] = [...prefix, process.execPath, ...process.execArgv, fileURLToPath(script)];
    // Its stdout goes to stderr, because a script may print, and ours may be JSON.
    this.child = spawn(command, args, { stdio: ['ignore', 2, 2, 'ipc'], serialization: 'advanced' });
    this.gone = new Promise((resolve) => {
      const fail = (cause: string): void =>
        resolve({ failure: { message: `the process of ${label} ended early (${cause})`, blame: 'user' } });
      this.child.on('exit', (status, signal) => fail(signal ?? `status ${status}`));
      this.child.on('error', ({ message }) => fail(message));
    });
  }

  /** One at a time. */
  async call<Name extends keyof Offered & string>(
    name: Name,
    ...[request]: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    const replied = once(this.child, 'message').then(
      ([reply]) => reply as Reply,
      () => this.gone,
    );
    this.child.send({ name, request } satisfies Call);
    const { value, failure } = await Promise.race([replied, this.gone]);
    if (failure) throw new { usage: UsageError, user: UserError, us: Error }[failure.blame](failure.message);
    return value as Awaited<ReturnType<Offered[Name]>>;
  }

  async end(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.gone;
  }
}
