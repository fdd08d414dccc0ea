import type { SharedBatch } from '../contracts/cluster.ts';
import type { Link } from './link.ts';

/** From one zone to one gateway. A batch may be lost, which shows as a gap in the serials. */
export interface BatchSender {
  /** Of the latest batch. */
  readonly serial: number;
  send(batch: SharedBatch): void;
}

export type BatchReceiver = (zone: string, serial: number, read: () => SharedBatch) => void;

export interface LineState {
  /** Sent, and not yet confirmed. */
  readonly backlogBytes: number;
  readonly failingSince: number | undefined;
}

/** One address in a cluster, with its link to all the others. */
export interface Network extends Pick<Link, 'serve' | 'peer'> {
  readonly id: string;
  /** The peer that is never given up for being silent. */
  lifeline: string | undefined;
  /** Undefined if nothing has been sent there. */
  lineTo(id: string | undefined): LineState | undefined;
  /** Drops what has not reached that peer, and fails the calls that it has not answered with a `BusyError`. */
  forget(id: string): void;
  batchesTo(gateway: string): BatchSender;
  receiveBatches(receiver: BatchReceiver): void;
}

/** What a process knows of its own lease and of others'. */
export interface LeaseView {
  readonly hasValidLease: boolean;
  readonly leaseMs: number;
  /** The process that holds that lease. */
  read(key: string): Promise<{ readonly id: string } | undefined>;
  hasLapsed(key: string): Promise<boolean>;
}
