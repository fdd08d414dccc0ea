// Attaches behaviours to the starter world's monsters. Those of levels 1 and 2, beside the villages, only fight back.
import { attach, onlyIf } from 'aushard';
import attackOnSight from './attack-on-sight.ts';
import callForHelp from './call-for-help.ts';
import fleeWhenHurt from './flee-when-hurt.ts';
import healer from './healer.ts';
import keepDistance from './keep-distance.ts';
import patrol from './patrol.ts';
import wander from './wander.ts';
import wolfPack from './wolf-pack.ts';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

export default [
  attach(wander, { spawns: ['*_yard_mutt', '*_granary_mouser', '*_dawn_crower'], params: { radius: 250 } }),
  attach(wander, { spawns: ['*_bramble_hart', '*_ditch_tusker'] }),
  attach(fleeWhenHurt, { spawns: ['*_bramble_hart'] }),
  attach(healer, { spawns: ['*_mire_leech'] }),
  attach(callForHelp, { spawns: ['*_ditch_tusker', 'invasion'], params: { cry: 'Squeeeal!' } }),
  attach(keepDistance, { spawns: ['*_ember_flutterer'] }),
  attach(wolfPack, { spawns: ['*_thicket_prowler'] }),
  attach(patrol, { spawns: ['*_barrow_creeper'] }),
  attach(attackOnSight, { spawns: ['*_fen_raider', 'crypt_guard'] }),
];
