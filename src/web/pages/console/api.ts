// The page's requests to the shard.
import type { ClipRow } from '../../../messages/clips.ts';
import type { HistoryPage, HistoryQuery } from '../../../messages/ledger.ts';
import type { Guild, GuildList } from '../../../messages/social.ts';
import type { EntityDetails, SlowTicks, Surveys, Suspect } from '../../../messages/surveys.ts';
import type { Status } from '../../contracts.ts';

export type Roster = ReturnType<Surveys['players']>;

const SURVEY_TIMEOUT_MS = 5_000;
/** The map comes a page in each tick, and other consoles take their turns. */
const MAP_TIMEOUT_MS = 60_000;
/** A command may wait for the disk. */
const COMMAND_TIMEOUT_MS = 20_000;
/** A chunk can be a megabyte, and several come at once. */
const CLIP_TIMEOUT_MS = 60_000;

const signIn = new AbortController();

/** Aborted once the shard refuses this sign-in. */
export const signInEnded: AbortSignal = signIn.signal;

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(`/console/api/${path}`, { signal: AbortSignal.timeout(SURVEY_TIMEOUT_MS), ...init });
  if (response.status === 401 || response.status === 403) signIn.abort();
  return response;
}

function accepted(response: Response): Response {
  if (!response.ok) throw new Error(`the shard answered ${response.status}`);
  return response;
}

async function bodyOf<Body>(response: Response): Promise<Body> {
  return (await accepted(response).json()) as Body;
}

export async function fetchStatus(after: number): Promise<Status> {
  return bodyOf(await request(`status?after=${after}`));
}

export async function fetchSlowTicks(): Promise<SlowTicks> {
  return bodyOf(await request('slow-ticks'));
}

export async function fetchRoster(search: string): Promise<Roster> {
  return bodyOf(await request(`players?${new URLSearchParams({ search })}`));
}

export async function fetchSuspects(): Promise<readonly Suspect[]> {
  return bodyOf(await request('suspects'));
}

export async function fetchGuilds(search: string): Promise<GuildList> {
  return bodyOf(await request(`guilds?${new URLSearchParams({ search })}`));
}

/** Gives undefined for one that has been disbanded. */
export async function fetchGuild(id: number): Promise<Guild | undefined> {
  const response = await request(`guilds/${id}`);
  return response.status === 404 ? undefined : bodyOf(response);
}

/** Gives undefined for a name that no character has or had. */
export async function fetchHistory({ of, search = '', before }: HistoryQuery): Promise<HistoryPage | undefined> {
  const response = await request(`history?${new URLSearchParams({ ...of, search, before: `${before ?? ''}` })}`);
  return response.status === 404 ? undefined : bodyOf(response);
}

/** Gives undefined for one that has left the world. */
export async function fetchEntity(id: number): Promise<EntityDetails | undefined> {
  const response = await request(`entity/${id}`);
  return response.status === 404 ? undefined : bodyOf(response);
}

export async function fetchMap(): Promise<ArrayBuffer> {
  return accepted(await request('map', { signal: AbortSignal.timeout(MAP_TIMEOUT_MS) })).arrayBuffer();
}

export async function fetchClips(): Promise<readonly ClipRow[]> {
  return bodyOf(await request('clips'));
}

/** Gives undefined if there is no such clip or file. */
export async function fetchClipFile(id: number, file: string): Promise<Uint8Array | undefined> {
  const response = await request(`clips/${id}/files/${encodeURIComponent(file)}`, {
    signal: AbortSignal.timeout(CLIP_TIMEOUT_MS),
  });
  return response.status === 404 ? undefined : new Uint8Array(await accepted(response).arrayBuffer());
}

/** Gives the lines of the reply, and never rejects. */
export async function sendCommand(line: string): Promise<readonly string[]> {
  try {
    const response = await request('command', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ line }),
      signal: AbortSignal.timeout(COMMAND_TIMEOUT_MS),
    });
    const { lines, error } = (await response.json()) as { lines?: string[]; error?: string };
    return lines ?? [`The shard refused: ${error}`];
  } catch {
    return ['The shard did not answer, so the command may or may not have run.'];
  }
}
