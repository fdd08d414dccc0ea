import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../../base/errors.ts';
import { describeProcess, type MemberRecord } from '../../../links/nats/member-records.ts';
import { LAST_SAVE_SECONDS } from '../../../roles/zone/checkpoints.ts';

/** Each tier needs those after it, and the realm, to save its players. */
const TIERS: readonly (readonly MemberRecord['role'][])[] = [['gateway'], ['zone', 'spare']];
const TIER_SECONDS = LAST_SAVE_SECONDS + 5;
const POLL_MS = 100;

/**
 * Stops every process but the realm, a tier at a time. A process has stopped once it has released its lease.
 * `order` publishes the ids that are to stop. One that a supervisor starts again has another id, and waits for the next realm.
 */
export async function stopCluster(
  readMemberRecords: () => Promise<ReadonlyMap<string, MemberRecord>>,
  order: (ids: readonly string[]) => void,
): Promise<void> {
  const failures: string[] = [];
  order([]);
  for (const roles of TIERS) {
    let running: MemberRecord[] | undefined;
    for (const deadline = performance.now() + TIER_SECONDS * 1_000; performance.now() < deadline; ) {
      const records = await readMemberRecords().catch(() => undefined);
      const isTarget = ({ id, role }: MemberRecord): boolean =>
        running?.some((record) => record.id === id) ?? roles.includes(role);
      if (records) running = [...records.values()].filter(isTarget);
      if (running?.length === 0) break;
      if (running) order(running.map(({ id }) => id));
      await delay(POLL_MS);
    }
    failures.push(...(running?.map(describeProcess) ?? [`the ${roles[0]}s`]));
  }
  if (failures.length > 0)
    throw new UserError(`${failures.join(' and ')} did not stop in ${TIER_SECONDS} s; check NATS, and send SIGTERM`);
}
