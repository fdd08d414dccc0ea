import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { codePage } from '../../src/base/code-page.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { tempFolder } from '../support/folders.ts';
import { BESIDE_CHIEF, lastNotice, linesOn, withGroups } from '../support/groups.ts';

const KOREAN = { 'aupacket.text_encoding': 'cp949', 'limits.chat_burst': 100 };
const GREETINGS = '안녕하세요 Привет Zażółć 🙂';
const IN_CP949 = '안녕하세요 Привет Za??ł? ?';

/** One character for each byte, so that a test can send and see any bytes. */
const BYTES = {
  encode: (text: string) => Buffer.from(text, 'latin1'),
  decode: (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1'),
};

/** As the game's own client, which does not say HELLO. */
const joinIn = (shard, name, encoding, extra = {}) =>
  shard.join(name, undefined, { software: undefined, encoding, ...extra });
const lastLine = ({ model }) => model.chat.at(-1).text;

async function joinGmIn(shard, name, encoding) {
  await shard.makeGm(`${name}-account`);
  return joinIn(shard, name, encoding);
}

async function found(shard, master, password) {
  await master.type(`/move ${BESIDE_CHIEF}`);
  await shard.inOrder(() => master.guild.create('Lanterns', password));
}

async function isDisbandedBy(shard, master, password) {
  await shard.inOrder(() => master.guild.disband(password));
  return shard.store.social.guildNamed('Lanterns') === undefined;
}

/** Stores its guild as format 2 did. */
async function makeOld(shard, { password = 'x', notice = '' }) {
  const { id, name, createdAt, members } = shard.store.social.guildNamed('Lanterns');
  const passwordHash = await hashPassword(password, 8);
  await shard.store.transaction(() =>
    shard.store.social.putGuild({ id, name, createdAt, members, notice, passwordHash }),
  );
}

test(
  'every kind of line arrives as it was typed, with stand-ins only for a client that lacks a letter',
  withGroups(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.join('Bea')];
    const [kim, old] = [
      await joinIn(shard, 'Kim', codePage('cp949')),
      await joinIn(shard, 'Old', codePage('cp949'), { bits: 32 }),
    ];
    await shard.formParty(ann, bea, kim, old);
    await shard.foundGuild('Lanterns', ann, bea, kim, old);
    await ann.type('/goto Bea');
    for (const command of ['', '/s ', '/p ', '/g ', '/announce ']) {
      await shard.inOrder(() => ann.talk.say(`${command}${command.length} ${GREETINGS}`));
      const expected = [GREETINGS, IN_CP949, IN_CP949].map((text) => `${command.length} ${text}`);
      assert.equal([bea, kim, old].map(lastLine), expected, command);
    }
    await shard.inOrder(
      () => ann.talk.whisper('Bea', GREETINGS),
      () => kim.talk.whisper('Ann', '똠방각하'),
      () => ann.guild.setNotice(GREETINGS),
    );
    assert.equal(linesOn(ann, 'whisper'), [`Ann: ${GREETINGS}`, 'Kim: 똠방각하']);
    assert.equal([bea.model.guild.notice, kim.model.guild.notice], [GREETINGS, IN_CP949]);
  }, KOREAN),
);

test(
  'a script speaks, and names its monster, in any letters',
  withGroups(async (shard) => {
    const folder = tempFolder();
    writeFileSync(
      join(folder, 'goblin.ts'),
      `import { defineBehaviour, defineMonster } from 'aushard';
      const goblin = defineMonster({ name: '도깨비', like: 450 });
      const greeter = defineBehaviour({ name: 'greeter', monsters: [goblin], state: { ticks: 0 },
        run({ monsters, state, act }) {
          for (const one of monsters) if (++state.of(one).ticks === 5) act.say(one, '${GREETINGS}\\n!');
        } });
      export default [goblin, greeter];`,
    );
    await shard.scriptsFrom(folder)();
    const [ann, kim] = [await shard.joinAsGm('Ann'), await joinIn(shard, 'Kim', codePage('cp949'))];
    await ann.type('/spawn 도깨비');
    await shard.step(500);
    assert.equal(linesOn(ann, 'say'), [`도깨비: ${GREETINGS} !`]);
    assert.equal(linesOn(kim, 'say'), [`도깨비: ${IN_CP949} !`]);
  }, KOREAN),
);

for (const name of ['windows-1252', 'cp949']) {
  test(
    `between two clients of ${name} every byte arrives, even a final A0 and those that it does not define`,
    withGroups(
      async (shard) => {
        const [ann, bea] = [await joinGmIn(shard, 'Ann', BYTES), await joinIn(shard, 'Bea', BYTES)];
        await shard.foundGuild('Lanterns', ann, bea);
        await ann.type('/goto Bea');
        const all = String.fromCharCode(...Array.from({ length: 128 }, (_, at) => 0x80 + at));
        for (const text of [all, '\xa0\x81\xa0', 'x\xb0', '\xa0']) {
          for (const command of ['', '/s ', '/g ', '/w Bea ', '/announce ']) {
            bea.model.chat.length = 0;
            await shard.inOrder(() => ann.talk.say(command + text));
            assert.is(lastLine(bea), text, command);
          }
          await shard.inOrder(() => ann.guild.setNotice(text.slice(0, 89)));
          assert.is(bea.model.guild.notice, text.slice(0, 89));
          await shard.step(2_000);
        }
      },
      { ...KOREAN, 'aupacket.text_encoding': name },
    ),
  );
}

test(
  'R-CHAT-2: no line, notice or reason carries a line break, a control or a direction mark',
  withGroups(async (shard) => {
    const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.join('Bea')];
    await shard.foundGuild('Lanterns', ann, bea);
    await ann.type('/goto Bea');
    for (const command of ['', '/s ', '/g ', '/w Bea ', '/announce ']) {
      await shard.inOrder(() => ann.talk.say(`${command}${command.length}\n\u202eup\u2066`, 'ffa66e'));
      assert.is(lastLine(bea), `${command.length} up`, command);
    }
    await shard.inOrder(() => ann.guild.setNotice('one\r\u202etwo'));
    assert.is(bea.model.guild.notice, 'one two');
    await shard.inOrder(() => bea.talk.whisper('No\n\u202ebody', 'hi'));
    assert.match(lastNotice(bea), 'No body');
  }, KOREAN),
);

test(
  'R-CHAT-2: 255 characters of any script are one line',
  withGroups(async (shard) => {
    const [ann, kim] = [await shard.join('Ann'), await joinIn(shard, 'Kim', codePage('cp949'))];
    await shard.inOrder(() => ann.talk.say('가'.repeat(255)));
    assert.equal([ann, kim].map(lastLine), ['가'.repeat(255), '가'.repeat(255)]);
  }, KOREAN),
);

test(
  'R-GUILD-6: only its own letters disband a guild',
  withGroups(async (shard) => {
    const ann = await shard.joinAsGm('Ann');
    for (const [password, ...others] of [
      ['пароль', 'ошибка', '??????'],
      ['??????', 'ошибка'],
      ['가나다라마바사아자차카타', '가나다라마바사아자차카파', '가나다라'],
    ]) {
      await found(shard, ann, password);
      for (const other of others) assert.not.ok(await isDisbandedBy(shard, ann, other), other);
      assert.ok(await isDisbandedBy(shard, ann, password), password);
      await shard.step(10_000);
    }
  }),
);

test(
  'R-GUILD-6: a password set from the game’s own client opens from UTF-8',
  withGroups(async (shard) => {
    const kim = await joinGmIn(shard, 'Kim', codePage('cp949'));
    await found(shard, kim, '비밀번호');
    assert.throws(() => kim.guild.disband('żółć'), /password/);
    await shard.logOut(kim);
    assert.ok(await isDisbandedBy(shard, await shard.join('Kim'), '비밀번호'));
  }, KOREAN),
);

test(
  'R-GUILD-6: guilds that were stored in Windows-1252 keep their passwords and notices',
  withGroups(async (shard) => {
    let ann = await shard.joinAsGm('Ann');
    // The last was sent by a Korean client, and the one before by a browser that had no Cyrillic.
    for (const [stored, typed] of [
      ['crème€', 'crème€'],
      ['??????', 'пароль'],
      ['ºñ¹Ð', '비밀'],
    ]) {
      await found(shard, ann, 'x');
      await makeOld(shard, { password: stored, notice: stored });
      await shard.logOut(ann);
      ann = await shard.join('Ann');
      assert.is(ann.model.guild.notice, stored.startsWith('?') ? stored : typed);
      assert.not.ok(await isDisbandedBy(shard, ann, 'x'));
      assert.ok(await isDisbandedBy(shard, ann, typed), typed);
    }
  }, KOREAN),
);

test.run();
