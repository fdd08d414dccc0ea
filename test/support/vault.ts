// A small instance behind a door, with commands to enter it, leave it and move the door.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './folders.ts';

const VAULT = `import { defineCommand, defineDoor, defineInstance, defineMonster } from 'aushard';
export const rat = defineMonster({ name: 'Rat', like: 450 });
export const gate = defineDoor({ name: 'gate', from: { x: 1_400, z: 200 }, to: { x: 1_400, z: 1_000 } });
export const vault = defineInstance({
  name: 'Vault', area: { from: { x: 0, z: 0 }, to: { x: 2_800, z: 1_600 } },
  start: { x: 600, z: 600 }, entrance: { x: -3_000, z: 0 }, monsters: [{ what: rat, at: { x: 2_200, z: 600 } }],
});
const command = (name, run) => defineCommand({ name, run });
export default [
  command('in', ({ player, act }) => act.enterInstance(player, vault)),
  command('out', ({ player, act }) => act.leaveInstance(player)),
  command('open', ({ player, act }) => act.openDoor(gate, player)),
];`;

export function vaultFolder(source = VAULT) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'vault.ts'), source);
  return folder;
}
