// The pages that an FFXIV launcher shows, which end by handing it a token.
import type { Server } from 'node:http';
import { type Context, Hono } from 'hono';
import { closedPage, logInForm, REFUSALS, SIGN_UP, SIGN_UP_CLOSED, submitForm } from '../forms.ts';
import { createGuardedServer } from '../guarded-server.ts';
import { type CredentialsForm, formPage } from '../markup.ts';
import { healthRoute } from '../routes/probes.ts';
import type { Site, SiteEnv } from '../site.ts';

const SUCCESS = 'ffxiv://login_success?sessionId=';
/** The limit on text echoed in a URL: longer than any name or reason, and short enough for any header. */
const MAX_ECHO_LENGTH = 120;

export function createFfxiv1Server(site: Site): Server {
  const { realm, settings } = site;
  const worldName = settings['aupacket.world_name'];
  const logIn = logInForm(settings, 'Your launcher starts the game once you are signed in.');

  async function show(context: Context<SiteEnv>, form: CredentialsForm): Promise<Response> {
    const [username, problem] = ['u', 'err'].map((name) => context.req.query(name)?.slice(0, MAX_ECHO_LENGTH));
    return context.html(await formPage(worldName, form, { username, problem }));
  }

  async function submit(context: Context<SiteEnv>, form: CredentialsForm): Promise<Response> {
    const { username, outcome } = await submitForm(context, form, (credentials) =>
      realm[form.isNew ? 'signUp' : 'logIn']({ ...credentials, isForLauncher: true }),
    );
    if (outcome.ok) return context.redirect(SUCCESS + outcome.token, 303);
    const query = new URLSearchParams({ u: username.slice(0, MAX_ECHO_LENGTH), err: REFUSALS[outcome.reason][1] });
    return context.redirect(`${form.isNew ? '/signup' : '/login'}?${query}`, 303);
  }

  const routes = new Hono<SiteEnv>()
    .get('/', (context) => context.redirect('/login', 303))
    .route('/', healthRoute(site))
    .get('/login', (context) => show(context, logIn))
    .post('/login', (context) => submit(context, logIn))
    .get('/signup', (context) =>
      settings['auth.sign_up'] ? show(context, SIGN_UP) : closedPage(context, worldName, ...SIGN_UP_CLOSED),
    )
    .post('/signup', (context) => submit(context, SIGN_UP));
  return createGuardedServer(site, routes, "'self' ffxiv:");
}
