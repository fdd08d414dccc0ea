import { Gauge, Registry } from 'prom-client';
import type { Watch } from '../../../web/site.ts';
import { answerWithin } from '../node.ts';
import type { RealmLink } from '../realm-link.ts';

const TIMEOUT_MS = 1_000;

type Probe = 'ailment' | 'metrics';
/** Undefined if the realm did not answer. */
type Reply = { readonly text: string | undefined } | undefined;

/** A gateway's `/healthz` and `/metrics`. The realm has the figures, but both answer in time without it. */
export function gatewayProbes(link: RealmLink, connections: () => number): Pick<Watch, Probe> {
  const registry = new Registry();
  const gauge = (name: string, help: string): Gauge => new Gauge({ name, help, registers: [registry] });
  const realmUp = gauge('aushard_realm_up', '1 while the realm answers this gateway.');
  const ownConnections = gauge('aushard_gateway_connections', 'Open game connections of this gateway.');
  /** Requests that overlap share one call, so that a flood of them cannot fill the line to the realm. */
  const pending = new Map<Probe, Promise<Reply>>();

  async function ask(method: Probe): Promise<Reply> {
    if (!link.isUp) return undefined;
    const call = async (): Promise<Reply> => ({
      text: (await link.call('ask', { service: 'watch', method, request: {} })) as string | undefined,
    });
    const reply = pending.get(method) ?? answerWithin(TIMEOUT_MS, call()).finally(() => pending.delete(method));
    pending.set(method, reply);
    return reply;
  }

  return {
    async ailment() {
      const reply = await ask('ailment');
      if (reply) return reply.text;
      return link.isUp ? 'the realm does not answer' : 'the realm is down';
    },
    async metrics() {
      const reply = await ask('metrics');
      realmUp.set(reply ? 1 : 0);
      ownConnections.set(connections());
      return `${reply?.text ?? ''}${await registry.metrics()}`;
    },
  };
}
