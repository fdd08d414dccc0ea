import { useEffect, useRef, useState } from 'preact/hooks';
import { splitCommand } from '../../../../contracts/gm-commands.ts';
import { mayUse } from '../../../console-access.ts';
import type { Access } from '../../../contracts.ts';
import { type Reply, sendCommand } from '../api.ts';
import type { Proposal } from './proposal.ts';

export interface Exchange {
  readonly serial: number;
  readonly at: number;
  readonly line: string;
  /** Absent until the shard answers. */
  readonly reply?: Reply;
}

export interface Commands {
  /** Every command that this page has sent, typed or from a button, oldest first. */
  readonly log: readonly Exchange[];
  readonly notice?: Reply;
  /** Counts replies, so that a view can refetch what a command may have changed. */
  readonly answered: number;
  /** Whether the GM's level allows the command that a line begins with, or a route. */
  readonly mayRun: (line: string) => boolean;
  readonly mayRead: (route: string) => boolean;
  readonly run: (line: string) => Promise<Reply>;
  /** Runs a button's command, and shows the reply as the notice. */
  readonly act: (line: string) => Promise<Reply>;
  /** The command that waits to be confirmed, and its number among those proposed. */
  readonly proposed?: { readonly serial: number; readonly proposal: Proposal };
  readonly propose: (proposal: Proposal) => void;
  /** For a command that takes `confirm`: asks the shard for its effect, and proposes that. */
  readonly preview: (line: string, title: Pick<Proposal, 'verb' | 'name'>) => void;
  readonly withdraw: (serial: number) => void;
}

const MAX_EXCHANGES = 200;
const NOTICE_MS = 6_000;

export function useCommands(access?: Access): Commands {
  const [log, setLog] = useState<readonly Exchange[]>([]);
  const [notice, setNotice] = useState<Reply>();
  const [answered, setAnswered] = useState(0);
  const [proposed, setProposed] = useState<Commands['proposed']>();
  const sent = useRef(0);
  const pending = useRef(new Map<string, Promise<Reply>>()).current;
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), notice?.ok ? NOTICE_MS : 2 * NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  async function run(line: string): Promise<Reply> {
    const exchange = { serial: sent.current++, at: Date.now(), line };
    setLog((earlier) => [...earlier, exchange].slice(-MAX_EXCHANGES));
    const reply = await sendCommand(line);
    setLog((all) => all.map((one) => (one === exchange ? { ...exchange, reply } : one)));
    setAnswered((count) => count + 1);
    return reply;
  }

  async function act(line: string): Promise<Reply> {
    // A key that is pressed twice sends the command once.
    const running = pending.get(line) ?? run(line).finally(() => pending.delete(line));
    pending.set(line, running);
    const reply = await running;
    setNotice({ ...reply });
    return reply;
  }

  const propose = (proposal: Proposal): void => setProposed({ serial: sent.current++, proposal });

  async function preview(line: string, title: Pick<Proposal, 'verb' | 'name'>): Promise<void> {
    const reply = await run(line);
    if (!reply.ok) return setNotice(reply);
    // The last line says how to confirm by typing.
    const effect = reply.text.split('\n').slice(0, -1).join('\n');
    propose({ ...title, effect, isDestructive: true, lineFor: () => `${line} confirm` });
  }

  return {
    log,
    notice,
    answered,
    mayRun: (line) => access?.commands.some((name) => name === splitCommand(line).name) ?? false,
    mayRead: (route) => access !== undefined && mayUse(access, route),
    run,
    act,
    proposed,
    propose,
    preview: (line, title) => void preview(line, title),
    withdraw: (serial) => setProposed((open) => (open?.serial === serial ? undefined : open)),
  };
}
