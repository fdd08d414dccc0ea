// The forms for signing up and in, which every site shares.
import type { Context } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import {
  ACCOUNT_NAME_RULE,
  type FormRequest,
  PASSWORD_RULE,
  type SessionOutcome,
  type SessionRefusal,
} from '../contracts/web.ts';
import type { Settings } from '../settings/schema.ts';
import { type CredentialsForm, cardPage } from './markup.ts';
import type { SiteEnv } from './site.ts';

const MAX_FORM_ID_LENGTH = 36;

export const REFUSALS: Record<SessionRefusal | 'mismatch', [ContentfulStatusCode, string]> = {
  'bad-name': [400, `An account name is ${ACCOUNT_NAME_RULE}`],
  'bad-password': [400, `A password is ${PASSWORD_RULE}.`],
  mismatch: [400, 'The two passwords differ.'],
  'name-taken': [409, 'That account name is taken.'],
  'wrong-credentials': [401, 'The account name or the password is wrong.'],
  banned: [403, 'This account is banned.'],
  closed: [403, 'This door is closed.'],
  exposed: [
    403,
    "A game client has sent this GM's password, so others may know it. Ask the operator for a reset link.",
  ],
  throttled: [429, 'Too many attempts. Wait five minutes, and try again.'],
};

export const SIGN_UP: CredentialsForm = {
  title: 'Create an account',
  intro: 'It is your account on this shard, whatever you play with. Do not reuse a password from elsewhere.',
  button: 'Sign up',
  isNew: true,
  footer: html`<p class="other">Have one already? <a href="/login">Sign in</a></p>`,
};

export const SIGN_UP_CLOSED = ['Sign-up is closed', "Ask the shard's operator for an account."] as const;

export const LINK_CLOSED = [
  'This link no longer works',
  "It has been used, replaced or has expired. Ask the shard's staff for a new one.",
] as const;

export const logInForm = (settings: Settings, intro: string): CredentialsForm => ({
  title: 'Sign in',
  intro,
  button: 'Sign in',
  isNew: false,
  footer: settings['auth.sign_up']
    ? html`<p class="other">New here?</p><a class="button" href="/signup">Create an account</a>`
    : undefined,
});

export type Ask = (request: FormRequest, oldPassword: string) => Promise<SessionOutcome>;

/** Reads a posted form, and asks the realm. */
export async function submitForm(
  context: Context<SiteEnv>,
  form: CredentialsForm,
  ask: Ask,
): Promise<{ username: string; outcome: SessionOutcome | { ok: false; reason: 'mismatch' } }> {
  const body = await context.req.parseBody().catch((): Record<string, unknown> => ({}));
  const [username, password, confirm, formId, oldPassword] = [
    body.username,
    body.password,
    body.confirm,
    body.form_id,
    body.old_password,
  ].map((field) => (typeof field === 'string' ? field : ''));
  if (form.isNew && password !== confirm) return { username, outcome: { ok: false, reason: 'mismatch' } };
  const { address } = context.get('origin');
  // A phone's keyboard adds a space after a word that it completes.
  return {
    username,
    outcome: await ask(
      {
        account: username.trim(),
        password,
        address,
        formId: formId.slice(0, MAX_FORM_ID_LENGTH) || undefined,
      },
      oldPassword,
    ),
  };
}

/** Responds with a 403 page in place of a form that cannot be used. */
export const closedPage = async (
  context: Context<SiteEnv>,
  worldName: string,
  title: string,
  text: string,
): Promise<Response> =>
  context.html(await cardPage(worldName, title, html`<p>${text}</p><a class="button" href="/login">Sign in</a>`), 403);
