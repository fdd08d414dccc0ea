// The HTML that the server writes. `html` escapes whatever is put into it.
import { randomUUID } from 'node:crypto';
import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;

export interface CredentialsForm {
  readonly title: string;
  readonly intro: string;
  readonly button: string;
  /** True for a form that sets a new password, and so asks for it twice. */
  readonly isNew: boolean;
  /** Replaces a password. `old` also asks for the present one. `link` is for an account that cannot be edited. */
  readonly replacesBy?: 'old' | 'link';
  readonly footer?: Markup;
}

function page(title: string, bundle: string, body: Markup): Markup {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="/assets/icon.svg">
<link rel="stylesheet" href="/assets/${bundle}.css">
</head>
<body>${body}</body>
</html>`;
}

/** The shell of a page that its script draws. */
export function appPage(title: string, bundle: 'play' | 'console'): Markup {
  return page(
    title,
    bundle,
    html`<div id="app"></div><noscript>This page needs JavaScript.</noscript><script type="module" src="/assets/${bundle}.js"></script>`,
  );
}

export function cardPage(worldName: string, title: string, body: Markup): Markup {
  return page(
    `${title} - ${worldName}`,
    'door',
    html`<main class="card"><img src="/assets/icon.svg" alt="" width="56" height="56"><p class="world">${worldName}</p><h1>${title}</h1>${body}</main>`,
  );
}

export function formPage(worldName: string, form: CredentialsForm, { username = '', problem = '' } = {}): Markup {
  const passwordField = (name: string, label: string, isNew = form.isNew): Markup =>
    html`<label>${label}<input type="password" name="${name}" required maxlength="64" autocomplete="${isNew ? 'new-password' : 'current-password'}"></label>`;
  const label = form.replacesBy ? 'New password' : 'Password';
  return cardPage(
    worldName,
    form.title,
    html`<p>${form.intro}</p>
${problem && html`<p class="problem" role="alert">${problem}</p>`}
<form method="post">
<input type="hidden" name="form_id" value="${randomUUID()}">
<label>Account name<input name="username" value="${username}" required maxlength="48" autocomplete="username" autocapitalize="none" ${form.replacesBy === 'link' ? 'readonly' : 'autofocus'}></label>
${form.replacesBy === 'old' && passwordField('old_password', 'Present password', false)}
${passwordField('password', form.isNew ? `${label}, 8 characters or more` : label)}
${form.isNew && passwordField('confirm', `${label} again`)}
<button type="submit" class="primary">${form.button}</button>
</form>
${form.footer}`,
  );
}
