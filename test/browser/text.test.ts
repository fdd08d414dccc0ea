import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { codePage } from '../../src/base/code-page.ts';
import { needsChromium } from '../support/browser.ts';
import { BESIDE_CHIEF, button, chatLine, enterGame, roundTrip, say } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { hear, play } from '../support/socket-player.ts';

async function enter(page, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press('Enter');
}

needsChromium(test)(
  'two players chat in Korean and Russian, beside a TCP client on cp949',
  withShardPages(
    async ({ shard, asOperator, asNewcomer }) => {
      const [ann, bob] = await Promise.all([asOperator(), asNewcomer('bob')]);
      await ann.goto('/play');
      await Promise.all([enterGame(ann, 'Ann'), enterGame(bob, 'Bob')]);
      const kim = await play(shard.address, 'Kim', { encoding: codePage('cp949') });

      await say(ann, '안녕하세요');
      await chatLine(bob, '안녕하세요').waitFor();
      await say(bob, '/s Привет');
      await chatLine(ann, 'Привет').waitFor();
      await say(ann, '/announce Zażółć');
      await chatLine(bob, 'Zażółć').waitFor();
      await hear(kim, 'Za');
      assert.equal(
        kim.model.chat.map(({ text }) => text),
        ['안녕하세요', 'Привет', 'Za??ł?'],
      );
      kim.talk.whisper('Bob', '반가워요');
      await chatLine(bob, '반가워요').waitFor();
      await say(bob, '/w Kim Спасибо');
      await hear(kim, 'Спасибо');

      kim.talk.say('hi\nThe shard restarts', 'ffa66e');
      assert.is(await chatLine(bob, 'restarts').textContent(), 'Kim: hi The shard restarts');

      await say(ann, `/move ${BESIDE_CHIEF}`);
      await chatLine(ann, 'Ann is at').waitFor();
      await roundTrip(ann);
      await button(ann, 'Talk').click();
      await button(ann, 'Found a guild').click();
      await ann.getByLabel('Name, in letters').fill('Lanterns');
      await enter(ann, 'Password', 'пароль');
      await enter(ann, 'New notice', '오늘 밤 사냥');
      await chatLine(ann, '오늘 밤 사냥').waitFor();
      await button(ann, 'Disband').click();
      await enter(ann, 'Guild’s password', 'ошибка');
      await chatLine(ann, 'That is not the guild’s password.').waitFor();
      await button(ann, 'Disband').click();
      await enter(ann, 'Guild’s password', 'пароль');
      await ann.getByText('You are in no guild.').waitFor();
      await kim.close();
    },
    { 'aupacket.text_encoding': 'cp949' },
  ),
);

test.run();
