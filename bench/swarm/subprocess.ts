// Remote procedure calls to a child process.
import { type ChildProcess, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../src/base/errors.ts';
import { type Calls, Link, type LinkMessage } from '../../src/links/link.ts';

const onFault = (_: string, error: unknown): void => console.error(error);

/** Call this in the child process, which then exits when its parent disconnects. */
export function serve(services: Record<string, (request: never) => unknown>): void {
  const link = new Link({ send: (_, message) => process.send?.(message), onFault });
  link.serve<typeof services>(services);
  process.on('message', (message: LinkMessage) => link.receive(message));
  process.on('disconnect', () => process.exit());
}

export class Subprocess<Offered extends Calls<Offered>> {
  private readonly child: ChildProcess;
  private readonly link = new Link({ send: (_, message) => this.child.send(message), onFault });
  /** Resolves when the child exits, to an error that says why. */
  private readonly gone: Promise<UserError>;

  /** `prefix` is a command that runs the rest of its arguments. */
  constructor(label: string, script: URL, prefix: readonly string[]) {
    const [command, ...args] = [...prefix, process.execPath, ...process.execArgv, fileURLToPath(script)];
    // The child's stdout goes to stderr, because a script may print and our stdout may be JSON.
    this.child = spawn(command, args, { stdio: ['ignore', 2, 2, 'ipc'], serialization: 'advanced' });
    this.child.on('message', (message: LinkMessage) => this.link.receive(message));
    this.gone = new Promise((resolve) => {
      const fail = (cause: string): void => resolve(new UserError(`the process of ${label} ended early (${cause})`));
      this.child.on('exit', (status, signal) => fail(signal ?? `status ${status}`));
      this.child.on('error', ({ message }) => fail(message));
    });
  }

  get pid(): number {
    return this.child.pid ?? 0;
  }

  call<Name extends keyof Offered & string>(
    name: Name,
    ...[request]: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    return Promise.race([
      this.link.peer<Offered>().call(name, request),
      this.gone.then((error) => Promise.reject(error)),
    ]);
  }

  async end(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.gone;
  }
}
