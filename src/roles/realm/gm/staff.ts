// The commands for API tokens and the audit log.
import { describeAuditEntry } from '../../../contracts/audit.ts';
import { searchAudit } from '../audit/search.ts';
import { delegatedLevelOf, hashOfToken, listTokens, newToken } from '../auth/api-tokens.ts';
import type { TokenRecord } from '../store/formats.ts';
import { type Call, type Handlers, refuse } from './call.ts';

const MAX_TOKENS = 100;
const MAX_ENTRIES_SHOWN = 20;

const tokenNamed = ({ store }: Call, name: string): TokenRecord | undefined =>
  listTokens(store).find((token) => token.name.toLowerCase() === name.toLowerCase());

export const STAFF_HANDLERS = {
  async token_create(call, { name, level }) {
    const { account: maker, gmLevel, source, store } = call;
    // The game's cipher can be read, and a token that made tokens would outlive its own revocation.
    if (source !== 'console' && source !== 'shell') refuse('Make a token in the console, or with aushard admin.');
    if (!/^[\w.-]{1,24}$/.test(name)) refuse("A token's name is 1 to 24 of ASCII letters, digits, _ . and -.");
    if (level > gmLevel) refuse(`A token cannot have a higher level than your own, which is ${gmLevel}.`);
    const token = newToken();
    await store.transaction(() => {
      if (tokenNamed(call, name)) refuse(`There is a token named ${name} already. Revoke it, or pick another name.`);
      if (listTokens(store).length >= MAX_TOKENS) refuse(`There are ${MAX_TOKENS} tokens already. Revoke one first.`);
      const createdAt = new Date(store.now()).toISOString();
      store.putMetaSync('tokens', [...listTokens(store), { name, hash: hashOfToken(token), level, maker, createdAt }]);
    });
    return [`The token ${name} has level ${level}. Copy it now, as it is not shown again:`, token];
  },

  async token_revoke(call, { name }) {
    const { gmLevel, store } = call;
    await store.transaction(() => {
      const { hash, level } = tokenNamed(call, name) ?? refuse(`There is no token named ${name}. /tokens lists them.`);
      if (level > gmLevel) refuse(`The token ${name} has a higher level than you.`);
      store.putMetaSync(
        'tokens',
        listTokens(store).filter((token) => token.hash !== hash),
      );
    });
    return `The token ${name} is revoked.`;
  },

  tokens({ store }) {
    const lines = listTokens(store).map((token) => {
      const level = delegatedLevelOf(store, token);
      const note = level < token.level ? ` (${level} while its maker is demoted or banned)` : '';
      return `${token.name}: level ${token.level}${note}, made by ${token.maker} at ${token.createdAt}`;
    });
    return [`Tokens: ${lines.length}.`, ...lines];
  },

  async audit({ store }, { search }) {
    const shown = (await searchAudit(store, { search }, MAX_ENTRIES_SHOWN)).entries.slice(0, MAX_ENTRIES_SHOWN);
    return shown.length > 0 ? ['The latest entries:', ...shown.reverse().map(describeAuditEntry)] : 'No entry matches.';
  },
} satisfies Partial<Handlers>;
