import type { Batch } from '../../contracts/batch.ts';
import type { CameraOutput } from '../../contracts/clips.ts';
import type { TickTimes } from '../../ecs/meter.ts';
import { Meter } from '../../ecs/meter.ts';
import { Cameras } from '../../protocols/spectator/adapter/cameras.ts';
import type { ZoneOptions } from '../../roles/zone/zone.ts';
import { Zone } from '../../roles/zone/zone.ts';
import { ZONE_CODECS } from '../adapters.ts';
import { ioCharger } from '../busy-clock.ts';
import { tuneCollector } from '../heap.ts';

export interface ZoneHostOptions extends Omit<ZoneOptions, 'codecs' | 'meter' | 'gateway'> {
  /** Takes each tick's batch, and returns the number of writes that it cost this thread. */
  readonly deliver: (batch: Batch) => number;
  /** Resolves to whether more is wanted. */
  readonly sendCameraOutput: (output: CameraOutput) => Promise<boolean>;
  /** Other work of the tick's thread, which counts towards the tick. */
  readonly beforeTick?: () => void;
  /** Only for a zone that runs in real time. The thread's work between ticks is then timed too. */
  readonly busyClock?: () => number;
}

/** A zone with every protocol, its cameras and its timing, wherever it runs. */
export interface ZoneHost {
  readonly zone: Zone;
  readonly cameras: Cameras;
  /** Wraps the handling of input, which returns how many packets or reads it was. */
  timeInput<Input>(handle: (input: Input) => number): (input: Input) => void;
  /** Returns the time of this tick, and of the input since the last. */
  tick(): TickTimes;
}

export function hostZone({ beforeTick, busyClock, deliver, sendCameraOutput, ...options }: ZoneHostOptions): ZoneHost {
  tuneCollector();
  // Reports list sections in the order in which they are opened here.
  const meter = new Meter();
  const chargeIo = busyClock && ioCharger(meter, busyClock);
  meter.open('receive');
  const zone = new Zone({ ...options, codecs: ZONE_CODECS, meter, gateway: (batch) => send(batch) });
  const cameras = new Cameras({ world: zone.world, meter, log: options.log, send: sendCameraOutput });
  const send = meter.timed('send', (batch: Batch) => meter.count(deliver(batch)));
  // The roles' own bookkeeping, so that a tick's sections add up to all of it.
  const runTick = meter.timed('other', (ticked: Zone) => {
    beforeTick?.();
    ticked.tick();
    cameras.afterTick();
  });

  return {
    zone,
    cameras,
    timeInput: (handle) => meter.timed('receive', (input) => meter.count(handle(input))),
    tick() {
      runTick(zone);
      chargeIo?.();
      return meter.takeTick();
    },
  };
}
