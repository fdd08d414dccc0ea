import { useRef, useState } from 'preact/hooks';
import type { Status } from '../../contracts.ts';
import { fetchStatus } from './api.ts';
import { usePoll } from './use-poll.ts';

const PAUSE_MS = 900;
/** Ten minutes, as the shard keeps. */
const MAX_SAMPLES = 600;

/** The shard's last answer, with the samples of earlier ones, and whether it has stopped answering. */
export function useStatus(): { status?: Status; isSilent: boolean } {
  const [status, setStatus] = useState<Status>();
  const [isSilent, setSilent] = useState(false);
  const samples = useRef<Status['samples']>([]);
  async function ask(): Promise<void> {
    const fresh = await fetchStatus(samples.current.at(-1)?.at ?? 0).catch(() => undefined);
    setSilent(!fresh);
    if (!fresh) return;
    samples.current = [...samples.current, ...fresh.samples].slice(-MAX_SAMPLES);
    setStatus({ ...fresh, samples: samples.current });
  }
  usePoll('status', PAUSE_MS, ask, []);
  return { status, isSilent };
}
