/** Posts one of the sign-in site's forms, as a launcher would, and gives the token. It throws the site's reason. */
export async function fetchToken(
  site: string,
  form: 'login' | 'signup',
  username: string,
  password: string,
): Promise<string> {
  const body = new URLSearchParams({ username, password, confirm: password });
  const response = await fetch(`${site}/${form}`, { method: 'POST', body, redirect: 'manual' });
  const text = await response.text();
  const { protocol, searchParams } = new URL(response.headers.get('location') ?? '/', site);
  const token = protocol === 'ffxiv:' && searchParams.get('sessionId');
  if (!token) throw new Error(searchParams.get('err') ?? `${response.status}: ${text}`);
  return token;
}
