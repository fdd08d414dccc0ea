// How `aushard admin` reaches a running realm: a port on loopback, which the data folder names with its key.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Logger } from 'pino';
import { UserError } from '../base/errors.ts';
import { isSameKey } from '../base/keys.ts';
import { MAX_GM_LEVEL } from '../contracts/gm-commands.ts';
import type { CommandReply } from '../contracts/orders.ts';
import type { CommandService } from '../roles/realm/gm/command-service.ts';

const HOST = '127.0.0.1';
const KEY_BYTES = 24;
const MAX_CONNECTIONS = 256;
const REQUEST_TIMEOUT_MS = 5_000;

interface Endpoint {
  readonly pid: number;
  readonly port: number;
  readonly key: string;
}

interface AdminRequest {
  /** The shell's user. */
  readonly name: string;
  readonly line: string;
}

const fileOf = (dataFolder: string): string => join(dataFolder, 'admin.json');
const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'it cannot be understood';

/** Claim the data folder first. Returns the function that closes the port; commands under way are still answered. */
export async function openAdminPort(
  dataFolder: string,
  commands: CommandService,
  log: Logger,
): Promise<() => Promise<void>> {
  const key = randomBytes(KEY_BYTES).toString('hex');
  const run = async (incoming: IncomingMessage): Promise<string> => {
    const { line, name } = (await json(incoming)) as AdminRequest;
    return JSON.stringify(await commands.execute({ source: 'shell', name, level: MAX_GM_LEVEL }, line));
  };
  const limits = { requestTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: REQUEST_TIMEOUT_MS };
  const server = createServer(limits, (incoming, response) => {
    response.setHeader('connection', 'close');
    if (!isSameKey(incoming.headers.authorization ?? '', key)) return void response.writeHead(401).end();
    run(incoming).then(
      (body) => response.end(body),
      () => response.writeHead(400).end(),
    );
  });
  server.maxConnections = MAX_CONNECTIONS;
  const file = fileOf(dataFolder);
  // A full disk must neither keep the shard from running nor from saving as it stops.
  try {
    await once(server.listen(0, HOST).unref(), 'listening');
    const endpoint: Endpoint = { pid: process.pid, port: (server.address() as AddressInfo).port, key };
    await writeFile(`${file}.new`, JSON.stringify(endpoint), { mode: 0o600 });
    await rename(`${file}.new`, file);
  } catch (error) {
    log.error({ file, cause: codeOf(error) }, 'aushard admin cannot reach this shard until its next start');
  }
  return async () => {
    server.close();
    await rm(file, { force: true }).catch(() => {});
  };
}

/** Waits for as long as the command takes. */
export async function askShard(dataFolder: string, body: AdminRequest): Promise<CommandReply> {
  const noShard = new UserError(`no shard is running on ${dataFolder}; start it, or give its data folder with --data`);
  let endpoint: Endpoint;
  try {
    endpoint = JSON.parse(await readFile(fileOf(dataFolder), 'utf8')) as Endpoint;
    // A killed shard leaves the file behind, and its port may be another program's by now.
    process.kill(endpoint.pid, 0);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ESRCH'].includes(codeOf(error))) throw noShard;
    throw new UserError(`cannot use ${fileOf(dataFolder)} (${codeOf(error)}); run this as the shard's user`);
  }
  try {
    const sent = request({ host: HOST, port: endpoint.port, method: 'POST', headers: { authorization: endpoint.key } });
    const [response] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
    if (response.statusCode === 200) return (await json(response)) as CommandReply;
    response.destroy();
  } catch (error) {
    if (codeOf(error) !== 'ECONNREFUSED')
      throw new UserError('the shard stopped before it answered; aushard audit shows whether the command finished');
  }
  throw noShard;
}
