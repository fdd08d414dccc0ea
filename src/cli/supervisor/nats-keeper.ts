// A child of `cluster up` that runs nats-server, which would otherwise outlive a parent that is killed.
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../base/errors.ts';
import { startNatsServer } from '../../links/nats/nats-server.ts';
import { untilParentSays, untilSignal } from '../stop-causes.ts';

/** Orphaned zones need NATS for their last save. */
const LINGER_MS = 5_000;
/** Short, because nats-server holds no data that must be kept. */
const KILL_AFTER_MS = 2_000;

const [storeFolder, configFile, ...ports] = process.argv.slice(2);
const stopCause = Promise.race([
  new Promise((resolve) => process.on('message', resolve)),
  Promise.race([untilParentSays(), untilSignal()]).then(() => delay(LINGER_MS)),
]);
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

for (const [index, port] of ports.entries()) {
  try {
    const server = await startNatsServer({ port: Number(port), storeFolder, configFile });
    console.log(JSON.stringify({ msg: 'ready', ports: { nats: server.port } }));
    void stopCause.then(async () => {
      server.child.kill();
      await delay(KILL_AFTER_MS);
      server.child.kill('SIGKILL');
    });
    await server.exited;
    process.exit(0);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (index === ports.length - 1) console.error(`error: ${error.message}`);
  }
}
process.exit(1);
