import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { EAST, needsNats, teleport, withCluster } from '../support/cluster.ts';
import { aushard, eventually } from '../support/command-line.ts';
import { createGm, hear } from '../support/socket-player.ts';

const GRUB = 450;

needsNats(test)(
  'R-CHAR-10: a fighter is taken over through another gateway, and a new password ends that connection',
  () =>
    withCluster({}, async (cluster) => {
      await createGm(cluster.data, 'Hero');
      const [{ gateway }, other] = await Promise.all([cluster.startAll(), cluster.start('gateway')]);
      await cluster.untilHealthy(other);
      const hero = await cluster.play(gateway, 'Hero');
      await hero.talk.command('/level 20');
      await teleport(hero, EAST);
      await hero.talk.command(`/spawn ${GRUB}`);
      const grub = await hero.until(() => hero.model.others('monster')[0]);
      hero.attack(grub.cid);
      await hero.until(() => grub.dead);
      await hero.close();

      let latest = await cluster.play(other, 'Hero');
      const first = latest;
      latest = await cluster.play(gateway, 'Hero');
      await first.channel.closed;
      const realm = cluster.processes.find(({ logs }) => logs.some(({ role }) => role === 'realm'));
      await eventually(() => realm.logs.filter(({ msg }) => msg === 'character taken over').length === 2);
      assert.equal([latest.model.characters.get(grub.cid).dead, latest.model.contradictions], [true, []]);
      latest.talk.say('still here');
      await hear(latest, 'still here');

      await aushard(['account', 'password', 'Hero', '--password-stdin', '--data', cluster.data], {
        input: 'another password',
      });
      await eventually(() => latest.channel.ending);
      await eventually(async () => (await cluster.metric(gateway, 'aushard_players')) === 0);
    }),
);

test.run();
