import { useEffect, useRef, useState } from 'preact/hooks';
import { sendCommand } from '../api.ts';

export interface Exchange {
  readonly serial: number;
  readonly at: number;
  readonly line: string;
  /** Absent until the shard answers. */
  readonly reply?: readonly string[];
}

export interface Commands {
  /** What this page has sent, typed or not, oldest first. */
  readonly log: readonly Exchange[];
  readonly notice?: { readonly text: string };
  readonly run: (line: string) => Promise<readonly string[]>;
  /** Runs a button's command, and shows the reply as the notice. */
  readonly act: (line: string) => Promise<void>;
}

const MOST_EXCHANGES = 200;
const NOTICE_MS = 6_000;

export function useCommands(): Commands {
  const [log, setLog] = useState<readonly Exchange[]>([]);
  const [notice, setNotice] = useState<Commands['notice']>();
  const sent = useRef(0);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  async function run(line: string): Promise<readonly string[]> {
    const exchange = { serial: sent.current++, at: Date.now(), line };
    setLog((earlier) => [...earlier, exchange].slice(-MOST_EXCHANGES));
    const reply = await sendCommand(line);
    setLog((all) => all.map((one) => (one === exchange ? { ...exchange, reply } : one)));
    return reply;
  }

  return { log, notice, run, act: async (line) => setNotice({ text: (await run(line)).join(' ') }) };
}
