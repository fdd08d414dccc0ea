import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BESIDE_CHIEF, GUILD_PASSWORD, lastNotice, withGroups } from '../support/groups.ts';

test(
  'R-TRADE-6: a death ends a trade even if the player is raised in the same tick',
  withGroups(async (shard) => {
    const [ann, bea] = await shard.joinAll('Ann', 'Bea');
    await shard.step(500);
    await shard.inOrder(
      () => ann.trade.ask(bea.model.cid),
      () => bea.trade.accept(),
    );
    assert.is(ann.model.trade.stage, 'open');
    void shard.zone.order({ kind: 'kill', playerId: bea.model.cid });
    void shard.zone.order({ kind: 'setLevel', playerId: bea.model.cid, level: 2 });
    await shard.settle();
    assert.equal([bea.model.self.dead, ann.model.trade.outcomes], [false, ['cancelled']]);
    assert.is(lastNotice(ann), 'The trade is off: Bea has died.');
  }),
);

test(
  'R-GUILD-8: a party member who loses its guild beyond view comes back without it',
  withGroups(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.joinAsGm('Bea')];
    await shard.formParty(ann, bea);
    await bea.type(`/move ${BESIDE_CHIEF}`);
    await shard.foundGuild('Lanterns', ann);
    const guildShown = () => bea.model.characters.get(ann.model.cid).guildName;
    assert.is(guildShown(), 'Lanterns');
    await ann.type('/move -400000,-66000');
    await shard.step(500);
    await shard.inOrder(() => ann.guild.disband(GUILD_PASSWORD));
    await shard.run(ann.until(() => ann.model.guild.name === ''));
    await ann.type('/goto Bea');
    await shard.step(500);
    assert.is(guildShown(), '');
  }),
);

test.run();
