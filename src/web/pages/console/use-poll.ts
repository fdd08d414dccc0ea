import { useEffect } from 'preact/hooks';
import type { SanctionKind } from '../../../contracts/web.ts';

type Question =
  SanctionKind | 'status' | 'map' | 'entity' | 'players' | 'suspects' | 'guilds' | 'guild' | 'slow-ticks' | 'clips';

/** `isWanted` turns false once the asker has moved on, and a late answer should be dropped. */
type Ask = (isWanted: () => boolean) => Promise<void>;

/** A zone answers one question in a tick, so each kind waits for its last, even one from a view that has closed. */
const lastAsked = new Map<Question, Promise<void>>();

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function untilVisible(): Promise<void> {
  while (document.hidden)
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

/** Asks again and again while the component is mounted and the tab is visible, and at once when `inputs` change. */
export function usePoll(question: Question, pauseMs: number, ask: Ask, inputs: readonly unknown[]): void {
  useEffect(() => {
    let isMounted = true;
    const isWanted = (): boolean => isMounted && !document.hidden;
    async function askInTurn(before: Promise<void> | undefined): Promise<void> {
      await before;
      // The status poll tells the operator when the shard is silent.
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
