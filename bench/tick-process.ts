// One run of a sweep of `bench tick`. It has its own process, so that no run inherits another's heap or compiled code.

import type { TickReport } from './report.ts';
import { serve } from './swarm/subprocess.ts';
import { type BenchSetup, benchTick, type TickBenchOptions } from './tick.ts';

const services = {
  async run({ options, setup }: { options: TickBenchOptions; setup: BenchSetup }): Promise<TickReport> {
    return (await benchTick(options, setup, console.error)).report;
  },
};

export type TickServices = typeof services;

serve(services);
