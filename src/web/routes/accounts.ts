// Signing up, in and out, and the link that makes the first GM.
import { type Context, Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { MAX_GM_LEVEL } from '../../contracts/gm-commands.ts';
import { type Ask, closedPage, logInForm, REFUSALS, SIGN_UP, SIGN_UP_CLOSED, submitForm } from '../forms.ts';
import { type CredentialsForm, formPage } from '../markup.ts';
import { SESSION_COOKIE, type Site, type SiteEnv, visitorOf } from '../site.ts';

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

export function accountRoutes(site: Site): Hono<SiteEnv> {
  const { realm, settings } = site;
  const worldName = settings['aupacket.world_name'];
  const logIn = logInForm(settings, 'Hunt, loot and level up, right here in the browser.');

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
