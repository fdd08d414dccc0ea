import { test } from 'uvu';
import { EAST, needsNats, WEST, withCluster } from '../support/cluster.ts';
import { allSee, gatherVisitors, isNear, OTHER_PORTS } from '../support/visitors.ts';

needsNats(test)('players of every protocol change zone on their connections, and meet again', () =>
  withCluster({ set: [...OTHER_PORTS, 'gm.move=0'] }, async (cluster) => {
    const { gateway } = await cluster.startAll();
    const visitors = await gatherVisitors((await gateway.ready()).ports);
    for (const place of [EAST, WEST]) {
      for (const [index, mover] of visitors.entries()) {
        const [arrived, behind] = [visitors.slice(0, index + 1), visitors.slice(index + 1)];
        mover.say(`/move ${place.x},${place.z}`);
        await allSee(arrived, ({ sees }) => arrived.every(({ name }) => isNear(sees(name), place)));
        await allSee(behind, ({ sees }) => !sees(mover.name));
        await mover.until(() => behind.every(({ name }) => !mover.sees(name)));
      }
    }
    const step = { x: WEST.x + 200, z: WEST.z };
    for (const visitor of visitors) visitor.goTo(step);
    await allSee(visitors, ({ sees }) => visitors.every(({ name }) => isNear(sees(name), step)));
  }),
);

test.run();
