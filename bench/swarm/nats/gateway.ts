// The gateway process of a swarm's cluster.
import { GatewayNode } from '../../../src/deploy/cluster/gateway/gateway-node.ts';
import { peakRssMb, rssMb } from '../../../src/deploy/heap.ts';
import type { Plan } from '../plan.ts';
import { cpuMsSince, type ServerSetup, warningLog } from '../server-setup.ts';
import { serve } from '../subprocess.ts';

const { log, warnings } = warningLog();
let node: GatewayNode;
let measurement: { busyMs: number[]; cpu: NodeJS.CpuUsage; bytesOut: number };

const services = {
  async start({ settings, scenario }: ServerSetup): Promise<Plan['ports']> {
    const afterTick = (busyMs: number): void => void measurement?.busyMs.push(busyMs);
    node = await GatewayNode.start({ settings, content: scenario.content, log, afterTick });
    return node.ports;
  },

  begin(): void {
    measurement = { busyMs: [], cpu: process.cpuUsage(), bytesOut: node.gateway.totals().bytesOut };
  },

  drain: (): { busyMs: number[]; rssMb: number } => ({ busyMs: measurement.busyMs.splice(0), rssMb: rssMb() }),

  finish: (): { bytesOut: number; cpuMs: number; rssMb: number; warnings: string[] } => ({
    bytesOut: node.gateway.totals().bytesOut - measurement.bytesOut,
    cpuMs: cpuMsSince(measurement.cpu),
    rssMb: peakRssMb(),
    warnings: [...warnings],
  }),
};

export type GatewayServices = typeof services;

serve(services);
