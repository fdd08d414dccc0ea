// A shard that kills itself during a GM command: as its write is queued, or as soon as that is on disk.
import { admin } from '../support/records.ts';
import { steppedShard } from '../support/stepped-shard.ts';

const [dataFolder, line, moment] = process.argv.slice(2);
const shard = await steppedShard({}, { dataFolder });
for (const name of ['Ann', 'Bob']) await shard.join(name);
const { putStates } = shard.store;
shard.store.putStates = async (states, entries, more) => {
  const written = putStates.call(shard.store, states, entries, more);
  if (entries.length === 0) return written;
  if (moment === 'written') await written;
  process.kill(process.pid, 'SIGKILL');
};
throw new Error(await admin(shard, line));
