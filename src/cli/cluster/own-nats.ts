// The nats-server that `cluster up` runs when it is given none, and the file by which `cluster status` finds it.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const ownNatsFolder = (data: string): string => join(data, 'nats');
const urlFile = (data: string): string => join(ownNatsFolder(data), 'url');

export const readOwnNatsUrl = (data: string): string | undefined =>
  existsSync(urlFile(data)) ? readFileSync(urlFile(data), 'utf8').trim() : undefined;

export const writeOwnNatsUrl = (data: string, url: string): void => writeFileSync(urlFile(data), `${url}\n`);

/** It holds only leases, which would keep the next cluster waiting until they lapse. */
export const removeOwnNats = (data: string): void => rmSync(ownNatsFolder(data), { recursive: true, force: true });
