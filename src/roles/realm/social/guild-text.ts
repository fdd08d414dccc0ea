// Text encoding of guild passwords and notices. Records without `isPasswordUnicode` or `isNoticeUnicode` were decoded
// as Windows-1252, whatever the client's encoding.

import { codePage, hasUndefinedBytes, withBytesAsLatin1 } from '../../../base/code-page.ts';
import { plainText, type TextEncoding } from '../../../base/text.ts';
import type { Settings } from '../../../settings/schema.ts';
import { hashPassword, verifyPassword } from '../auth/passwords.ts';
import type { GuildRecord } from '../store/records.ts';

const WESTERN = 'windows-1252';
const MAX_PASSWORD_BYTES = 12;

export const clientEncodingOf = (settings: Settings): TextEncoding => codePage(settings['aupacket.text_encoding']);

const asWestern = (bytes: Uint8Array): string => withBytesAsLatin1(codePage(WESTERN).decode(bytes));

export function hashGuildPassword(password: string, settings: Settings): Promise<string> {
  return hashPassword(withBytesAsLatin1(password), settings['auth.argon2_memory_kib']);
}

export async function verifyGuildPassword(guild: GuildRecord, password: string, settings: Settings): Promise<boolean> {
  const encoding = clientEncodingOf(settings);
  const bytes = encoding.encode(password);
  const readings = new Set([withBytesAsLatin1(password)]);
  // Also try the same bytes as they were decoded before `aupacket.text_encoding` was set.
  if (encoding.decode(bytes) === password) readings.add(asWestern(bytes));
  // Also try the password as the browser client used to send it, with `?` for each letter outside Windows-1252.
  if (!guild.isPasswordUnicode)
    readings.add(asWestern(codePage(WESTERN).encode(password).subarray(0, MAX_PASSWORD_BYTES)));
  for (const reading of readings) if (await verifyPassword(guild.passwordHash, reading)) return true;
  return false;
}

export function noticeOf({ isNoticeUnicode, notice }: GuildRecord, settings: Settings): string {
  if (isNoticeUnicode) return notice;
  const bytes = codePage(WESTERN).encode(
    notice.replace(/[\x80-\x9f]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0))),
  );
  const reread = clientEncodingOf(settings).decode(bytes);
  const isSameBytes = asWestern(bytes) === notice;
  return plainText(isSameBytes && (!hasUndefinedBytes(reread) || /[\x80-\x9f]/.test(notice)) ? reread : notice);
}
