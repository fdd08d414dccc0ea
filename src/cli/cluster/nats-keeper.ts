// A child of `cluster up` that runs nats-server, which would otherwise outlive a parent that is killed.
import { setTimeout as delay } from 'node:timers/promises';
import { startNatsServer } from '../../cluster/nats-server.ts';
import { UserError } from '../../messages/errors.ts';
import { untilParentSays, untilSignal } from '../stop-causes.ts';

/** Orphaned zones need NATS for their last save. */
const LINGER_MS = 5_000;

const [storeFolder, ...ports] = process.argv.slice(2);
const stopCause = Promise.race([
  new Promise((resolve) => process.on('message', resolve)),
  Promise.race([untilParentSays(), untilSignal()]).then(() => delay(LINGER_MS)),
]);
process.stdout.on('error', () => {});

for (const [index, port] of ports.entries()) {
  try {
    const server = await startNatsServer({ port: Number(port), storeFolder });
    console.log(JSON.stringify({ msg: 'ready', ports: { nats: server.port } }));
    void stopCause.then(() => server.child.kill());
    await server.exited;
    process.exit(0);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (index === ports.length - 1) console.error(`error: ${error.message}`);
  }
}
process.exit(1);
