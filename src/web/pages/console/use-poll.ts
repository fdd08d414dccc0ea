import { useEffect, useState } from 'preact/hooks';

/** `isWanted` turns false once the component has unmounted, changed inputs or been hidden. Drop the answer then. */
type Ask = (isWanted: () => boolean) => Promise<void>;

/** A zone answers one query per tick, so each kind of query waits for the previous one, even from a closed view. */
const lastAsked = new Map<string, Promise<void>>();

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function untilVisible(): Promise<void> {
  while (document.hidden)
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

/** Polls while the component is mounted and the tab is visible, and at once when `inputs` change. */
export function usePoll(question: string, pauseMs: number, ask: Ask, inputs: readonly unknown[]): void {
  useEffect(() => {
    let isMounted = true;
    const isWanted = (): boolean => isMounted && !document.hidden;
    async function askInTurn(before: Promise<void> | undefined): Promise<void> {
      await before;
      // Errors are ignored: the status poll tells the operator when the shard does not answer.
      if (isWanted()) await ask(isWanted).catch(() => {});
    }
    async function poll(): Promise<void> {
      while (isMounted) {
        const turn = askInTurn(lastAsked.get(question));
        lastAsked.set(question, turn);
        await turn;
        await pause(pauseMs);
        await untilVisible();
      }
    }
    void poll();
    return () => {
      isMounted = false;
    };
  }, inputs);
}

/** Polls as `usePoll` does. Returns the latest answer, or undefined until there is one. */
export function usePolled<Answer>(
  question: string,
  pauseMs: number,
  fetchAnswer: () => Promise<Answer>,
  inputs: readonly unknown[],
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  async function ask(isWanted: () => boolean): Promise<void> {
    const fresh = await fetchAnswer();
    if (isWanted()) setAnswer(fresh);
  }
  usePoll(question, pauseMs, ask, inputs);
  return answer;
}
