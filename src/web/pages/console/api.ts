// The page's requests to the shard.
import type { AuditPage } from '../../../contracts/audit.ts';
import type { ClipRow } from '../../../contracts/clips.ts';
import type { EconomyAnswer, EconomyView } from '../../../contracts/economy.ts';
import type { EntityDetails, InspectorQueries, MapLayout, SlowTicks, Suspect } from '../../../contracts/inspector.ts';
import type { HistoryPage, HistoryQuery } from '../../../contracts/ledger.ts';
import type { Guild, GuildList } from '../../../contracts/social.ts';
import type { CommandReply, SanctionPage, SanctionQuery } from '../../../contracts/web.ts';
import type { Status } from '../../contracts.ts';

export type Roster = ReturnType<InspectorQueries['players']>;

export interface Reply {
  readonly ok: boolean;
  readonly text: string;
}

const UNANSWERED: Reply = { ok: false, text: 'The shard did not answer, so the command may or may not have run.' };

const QUERY_TIMEOUT_MS = 5_000;
/** The map is read one page per tick, shared with any other consoles. */
const MAP_TIMEOUT_MS = 60_000;
/** A command may wait for the disk. */
const COMMAND_TIMEOUT_MS = 20_000;
/** A chunk can be a megabyte, and several come at once. */
const CLIP_TIMEOUT_MS = 60_000;

const signIn = new AbortController();

/** Aborted once the shard refuses this sign-in. */
export const signInEnded: AbortSignal = signIn.signal;

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(`/console/api/${path}`, { signal: AbortSignal.timeout(QUERY_TIMEOUT_MS), ...init });
  // After a demotion another route may refuse too, until the next status hides its view.
  if (response.status === 401 || (response.status === 403 && path.startsWith('status'))) signIn.abort();
  return response;
}

function accepted(response: Response): Response {
  if (!response.ok) throw new Error(`the shard answered ${response.status}`);
  return response;
}

async function get<Body>(path: string): Promise<Body> {
  return accepted(await request(path)).json();
}

/** Returns undefined for a 404. */
async function getIfFound<Body>(path: string): Promise<Body | undefined> {
  const response = await request(path);
  return response.status === 404 ? undefined : accepted(response).json();
}

export function fetchStatus(after: number): Promise<Status> {
  return get(`status?after=${after}`);
}

export function fetchSlowTicks(): Promise<SlowTicks> {
  return get('slow-ticks');
}

export function fetchRoster(search: string): Promise<Roster> {
  return get(`players?${new URLSearchParams({ search })}`);
}

export function fetchSuspects(): Promise<readonly Suspect[]> {
  return get('suspects');
}

/** Skips pages on which every record has expired. */
export async function fetchSanctions({ kind, search, from = '' }: SanctionQuery): Promise<SanctionPage> {
  const page = await get<SanctionPage>(`sanctions/${kind}?${new URLSearchParams({ search, from })}`);
  return page.rows.length === 0 && page.next ? fetchSanctions({ kind, search, from: page.next }) : page;
}

export function fetchEconomy<View extends EconomyView>(view: View, days?: number): Promise<EconomyAnswer<View>> {
  return get(`economy/${view}?days=${days ?? ''}`);
}

export function fetchGuilds(search: string): Promise<GuildList> {
  return get(`guilds?${new URLSearchParams({ search })}`);
}

/** Returns undefined for a guild that has been disbanded. */
export function fetchGuild(id: number): Promise<Guild | undefined> {
  return getIfFound(`guilds/${id}`);
}

/** Returns undefined for a name that no character has or had. */
export function fetchHistory({ of, search = '', before }: HistoryQuery): Promise<HistoryPage | undefined> {
  return getIfFound(`history?${new URLSearchParams({ ...of, search, before: `${before ?? ''}` })}`);
}

/** Returns undefined for an entity that has left the world. */
export function fetchEntity(id: number): Promise<EntityDetails | undefined> {
  return getIfFound(`entity/${id}`);
}

export function fetchLayout(instance: number): Promise<MapLayout> {
  return get(`layout?instance=${instance}`);
}

export async function fetchMap(instance: number): Promise<ArrayBuffer> {
  return accepted(
    await request(`map?instance=${instance}`, { signal: AbortSignal.timeout(MAP_TIMEOUT_MS) }),
  ).arrayBuffer();
}

export function fetchAudit(filters: Record<string, string>): Promise<AuditPage> {
  return get(`audit?${new URLSearchParams(filters)}`);
}

export function fetchClips(): Promise<readonly ClipRow[]> {
  return get('clips');
}

/** Returns undefined if there is no such clip or file. */
export async function fetchClipFile(id: number, file: string): Promise<Uint8Array | undefined> {
  const response = await request(`clips/${id}/files/${encodeURIComponent(file)}`, {
    signal: AbortSignal.timeout(CLIP_TIMEOUT_MS),
  });
  return response.status === 404 ? undefined : new Uint8Array(await accepted(response).arrayBuffer());
}

/** Never rejects: a failure becomes a reply with `ok` false. */
export async function sendCommand(line: string): Promise<Reply> {
  try {
    const response = await request('command', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ line }),
      signal: AbortSignal.timeout(COMMAND_TIMEOUT_MS),
    });
    // A cluster's gateway returns 5xx when its realm is too slow, but the realm may still run the command.
    if (response.status >= 500) return UNANSWERED;
    const { ok = false, error, lines = [error] } = (await response.json()) as Partial<CommandReply> & { error: string };
    return { ok, text: `${ok ? '' : 'Refused: '}${lines.join('\n')}` };
  } catch {
    return UNANSWERED;
  }
}
