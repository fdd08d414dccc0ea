// Signing up, in and out, changing and resetting a password, and the link that makes the first GM.
import { type Context, Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { MAX_GM_LEVEL } from '../../contracts/gm-commands.ts';
import {
  type Ask,
  closedPage,
  LINK_CLOSED,
  logInForm,
  REFUSALS,
  SIGN_UP,
  SIGN_UP_CLOSED,
  submitForm,
} from '../forms.ts';
import { type CredentialsForm, cardPage, formPage } from '../markup.ts';
import { hideLinkFromReferer, SESSION_COOKIE, type Site, type SiteEnv, visitorOf } from '../site.ts';

const SET_UP: CredentialsForm = {
  title: 'Set up the first GM',
  intro:
    'This account gets the console and every GM command. Name a new one, or one of yours with its password. The link works once.',
  button: 'Open the console',
  isNew: true,
};

const SETUP_CLOSED = [
  'This link no longer works',
  'The shard has its first GM already, or has restarted and printed a new link.',
] as const;

const CHANGE_PASSWORD: CredentialsForm = {
  title: 'Change your password',
  intro: 'You will be signed out of the game, and of every other browser.',
  button: 'Change password',
  isNew: true,
  replacesBy: 'old',
  footer: html`<p class="other">Forgotten it? Ask the shard's staff for a reset link. <a href="/play">Back</a></p>`,
};

const RESET_PASSWORD: CredentialsForm = {
  title: 'Set a new password',
  intro: 'This link works once. Anyone who is signed in to the account will be signed out.',
  button: 'Set password',
  isNew: true,
  replacesBy: 'link',
};

const CHANGED = html`<p>Use the new one from now on.</p><a class="button" href="/play">Play</a>`;

export function accountRoutes(site: Site): Hono<SiteEnv> {
  const { realm, settings } = site;
  const worldName = settings['aupacket.world_name'];
  const plainLogIn = logInForm(settings, 'Hunt, loot and level up, right here in the browser.');
  const logIn = {
    ...plainLogIn,
    footer: html`${plainLogIn.footer}<p class="other"><a href="/password">Change your password</a></p>`,
  };

  async function submit(context: Context<SiteEnv>, form: CredentialsForm, ask: Ask, next: string): Promise<Response> {
    const { username, outcome } = await submitForm(context, form, ask);
    if (!outcome.ok) {
      const [status, problem] = REFUSALS[outcome.reason];
      if (outcome.reason === 'throttled') context.header('retry-after', '300');
      return context.html(await formPage(worldName, form, { username, problem }), status);
    }
    // End the earlier session now: once its cookie is replaced, no logout could end it.
    const earlier = getCookie(context, SESSION_COOKIE) ?? outcome.token;
    if (earlier !== outcome.token && (await visitorOf(context, site))?.account.toLowerCase() === username.toLowerCase())
      await realm.logOut({ token: earlier });
    const maxAge = settings['auth.session_hours'] * 3_600;
    setCookie(context, SESSION_COOKIE, outcome.token, {
      httpOnly: true,
      sameSite: 'Lax',
      secure: context.get('origin').isHttps,
      path: '/',
      maxAge,
    });
    return context.redirect(next, 303);
  }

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
      settings['auth.sign_up'] ? next() : closedPage(context, worldName, ...SIGN_UP_CLOSED),
    )
    .get('/signup', (context) => context.html(formPage(worldName, SIGN_UP)))
    .post('/signup', (context) => submit(context, SIGN_UP, (credentials) => realm.signUp(credentials), '/play'))
    .post('/logout', async (context) => {
      await realm.logOut({ token: getCookie(context, SESSION_COOKIE) ?? '' });
      deleteCookie(context, SESSION_COOKIE, { path: '/' });
      return context.redirect('/login', 303);
    })
    .get('/password', async (context) =>
      context.html(await formPage(worldName, CHANGE_PASSWORD, { username: (await visitorOf(context, site))?.account })),
    )
    .post('/password', (context) =>
      submit(
        context,
        CHANGE_PASSWORD,
        (request, oldPassword) => realm.changePassword({ ...request, oldPassword }),
        '/password/changed',
      ),
    )
    .get('/password/changed', (context) => context.html(cardPage(worldName, 'Your password is changed', CHANGED)))
    .use('/reset/*', hideLinkFromReferer)
    .use('/setup/*', hideLinkFromReferer)
    .get('/reset/:account/:key', async (context) => {
      const link = context.req.param();
      if (!(await realm.isLinkOpen({ kind: 'reset', ...link }))) return closedPage(context, worldName, ...LINK_CLOSED);
      return context.html(formPage(worldName, RESET_PASSWORD, { username: link.account }));
    })
    .post('/reset/:account/:key', async (context) => {
      const link = context.req.param();
      const ask: Ask = (request) => realm.resetPassword({ ...request, ...link });
      const response = await submit(context, RESET_PASSWORD, ask, '/password/changed');
      const isClosed = response.status !== 303 && !(await realm.isLinkOpen({ kind: 'reset', ...link }));
      return isClosed ? closedPage(context, worldName, ...LINK_CLOSED) : response;
    })
    .get('/setup/:key', async (context) => {
      if (await realm.isSetupOpen(context.req.param())) return context.html(formPage(worldName, SET_UP));
      // A GM who presses Back on the console lands here.
      const isGm = (await visitorOf(context, site))?.gmLevel === MAX_GM_LEVEL;
      return isGm ? context.redirect('/console', 303) : closedPage(context, worldName, ...SETUP_CLOSED);
    })
    .post('/setup/:key', async (context) => {
      const link = context.req.param();
      const response = await submit(context, SET_UP, (request) => realm.setUp({ ...request, ...link }), '/console');
      const isClosed = response.status !== 303 && !(await realm.isSetupOpen(link));
      return isClosed ? closedPage(context, worldName, ...SETUP_CLOSED) : response;
    });
}
