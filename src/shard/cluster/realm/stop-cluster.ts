import { setTimeout as delay } from 'node:timers/promises';
import { type Card, describeProcess } from '../../../cluster/cards.ts';
import { UserError } from '../../../messages/errors.ts';
import { LAST_SAVE_SECONDS } from '../../../zone/checkpoints.ts';

/** Each tier needs those after it, and the realm, to save its players. */
const TIERS: readonly (readonly Card['role'][])[] = [['gateway'], ['zone', 'spare']];
const TIER_SECONDS = LAST_SAVE_SECONDS + 5;
const POLL_MS = 100;

/**
 * Stops every process but the realm, a tier at a time. A process has stopped once it has released its lease.
 * `order` publishes the ids that are to stop. One that a supervisor starts again has another id, and waits for the next realm.
 */
export async function stopCluster(
  readCards: () => Promise<ReadonlyMap<string, Card>>,
  order: (ids: readonly string[]) => void,
): Promise<void> {
  const failures: string[] = [];
  order([]);
  for (const roles of TIERS) {
    let running: Card[] | undefined;
    for (const deadline = performance.now() + TIER_SECONDS * 1_000; performance.now() < deadline; ) {
      const cards = await readCards().catch(() => undefined);
      const isTarget = ({ id, role }: Card): boolean => running?.some((card) => card.id === id) ?? roles.includes(role);
      if (cards) running = [...cards.values()].filter(isTarget);
      if (running?.length === 0) break;
      if (running) order(running.map(({ id }) => id));
      await delay(POLL_MS);
    }
    failures.push(...(running?.map(describeProcess) ?? [`the ${roles[0]}s`]));
  }
  if (failures.length > 0)
    throw new UserError(`${failures.join(' and ')} did not stop in ${TIER_SECONDS} s; check NATS, and send SIGTERM`);
}
