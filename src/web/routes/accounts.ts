// Signing up, in and out, and the link that makes the first GM.
import { type Context, Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import {
  ACCOUNT_NAME_RULE,
  type Credentials,
  PASSWORD_RULE,
  type SessionOutcome,
  type SessionRefusal,
} from '../../messages/web.ts';
import { type CredentialsForm, cardPage, formPage } from '../markup.ts';
import { SESSION_COOKIE, type Site, type SiteEnv } from '../site.ts';

const REFUSALS: Record<SessionRefusal | 'mismatch', [ContentfulStatusCode, string]> = {
  'bad-name': [400, `An account name is ${ACCOUNT_NAME_RULE}`],
  'bad-password': [400, `A password is ${PASSWORD_RULE}.`],
  mismatch: [400, 'The two passwords differ.'],
  'name-taken': [409, 'That account name is taken.'],
  'wrong-credentials': [401, 'The account name or the password is wrong.'],
  banned: [403, 'This account is banned.'],
  closed: [403, 'This door is closed.'],
  throttled: [429, 'Too many attempts. Wait five minutes, and try again.'],
};

const SIGN_UP: CredentialsForm = {
  title: 'Create an account',
  intro: 'It is your account on this shard, whatever you play with. Do not reuse a password from elsewhere.',
  button: 'Sign up',
  isNew: true,
  footer: html`<p class="other">Have one already? <a href="/login">Sign in</a></p>`,
};

const SET_UP: CredentialsForm = {
  title: 'Set up the first GM',
  intro:
    'This account gets the console and every GM command. Name a new one, or one of yours with its password. The link works once.',
  button: 'Open the console',
  isNew: true,
};

export function accountRoutes({ realm, settings }: Site): Hono<SiteEnv> {
  const worldName = settings['aupacket.world_name'];
  const logIn: CredentialsForm = {
    title: 'Sign in',
    intro: 'Hunt, loot and level up, right here in the browser.',
    button: 'Sign in',
    isNew: false,
    footer: settings['auth.sign_up']
      ? html`<p class="other">New here?</p><a class="button" href="/signup">Create an account</a>`
      : undefined,
  };

  async function submit(
    context: Context<SiteEnv>,
    form: CredentialsForm,
    ask: (credentials: Credentials) => Promise<SessionOutcome>,
    next: string,
  ): Promise<Response> {
    const body = await context.req.parseBody().catch((): Record<string, unknown> => ({}));
    const [username, password, confirm] = [body.username, body.password, body.confirm].map((field) =>
      typeof field === 'string' ? field : '',
    );
    const { address, isHttps } = context.get('origin');
    // A phone's keyboard adds a space after a word that it completes.
    const outcome =
      form.isNew && password !== confirm
        ? ({ ok: false, reason: 'mismatch' } as const)
        : await ask({ account: username.trim(), password, address });
    if (!outcome.ok) {
      const [status, problem] = REFUSALS[outcome.reason];
      if (outcome.reason === 'throttled') context.header('retry-after', '300');
      return context.html(await formPage(worldName, form, { username, problem }), status);
    }
    const maxAge = settings['auth.session_hours'] * 3_600;
    setCookie(context, SESSION_COOKIE, outcome.token, {
      httpOnly: true,
      sameSite: 'Lax',
      secure: isHttps,
      path: '/',
      maxAge,
    });
    return context.redirect(next, 303);
  }

  const shut = async (context: Context<SiteEnv>, title: string, text: string): Promise<Response> =>
    context.html(
      await cardPage(worldName, title, html`<p>${text}</p><a class="button" href="/login">Sign in</a>`),
      403,
    );

  return new Hono<SiteEnv>()
    .get('/login', (context) => context.html(formPage(worldName, logIn)))
    .post('/login', (context) =>
      submit(
        context,
        logIn,
        (credentials) => realm.logIn(credentials),
        context.req.query('next') === 'console' ? '/console' : '/play',
      ),
    )
    .use('/signup', (context, next) =>
      settings['auth.sign_up']
        ? next()
        : shut(context, 'Sign-up is closed', "Ask the shard's operator for an account."),
    )
    .get('/signup', (context) => context.html(formPage(worldName, SIGN_UP)))
    .post('/signup', (context) => submit(context, SIGN_UP, (credentials) => realm.signUp(credentials), '/play'))
    .post('/logout', async (context) => {
      await realm.logOut({ token: getCookie(context, SESSION_COOKIE) ?? '' });
      deleteCookie(context, SESSION_COOKIE, { path: '/' });
      return context.redirect('/login', 303);
    })
    .use('/setup/:key', async (context, next) =>
      (await realm.isSetupOpen({ key: context.req.param('key') }))
        ? next()
        : shut(
            context,
            'This link no longer works',
            'The shard has its first GM already, or has restarted and printed a new link.',
          ),
    )
    .get('/setup/:key', (context) => context.html(formPage(worldName, SET_UP)))
    .post('/setup/:key', (context) =>
      submit(
        context,
        SET_UP,
        (credentials) => realm.setUp({ ...credentials, key: context.req.param('key') }),
        '/console',
      ),
    );
}
