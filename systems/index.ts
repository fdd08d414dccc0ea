import type { System } from '../src/engine/schedule.ts';
import { aftermath } from './aftermath.ts';
import { aggro } from './aggro.ts';
import { combat } from './combat.ts';
import { commands } from './commands.ts';
import { death } from './death.ts';
import { experience } from './experience.ts';
import { expiry } from './expiry.ts';
import { leash } from './leash.ts';
import { linkdead } from './linkdead.ts';
import { loot } from './loot.ts';
import { moveAnnouncements } from './move-announcements.ts';
import { movement } from './movement.ts';
import { partyStatus } from './party-status.ts';
import { positionSave } from './position-save.ts';
import { regeneration } from './regeneration.ts';
import { respawn } from './respawn.ts';
import { telegraphs } from './telegraphs.ts';
import { tradeWatch } from './trade-watch.ts';
import { visibility } from './visibility.ts';
import { zoneBorder } from './zone-border.ts';

/** The whole tick, in order. */
export const SYSTEMS: readonly System[] = [
  commands,
  moveAnnouncements,
  // Authors' behaviours run here, and their systems wherever they ask.
  aggro,
  movement,
  leash,
  combat,
  telegraphs,
  death,
  experience,
  loot, // After experience: the roll uses the killer's new level.
  aftermath, // After loot: it clears what scripts added to that.
  regeneration,
  respawn,
  expiry, // After commands: a pick-up in a pile's last tick still wins.
  tradeWatch,
  partyStatus,
  linkdead,
  zoneBorder,
  positionSave,
  visibility, // Last: whatever appears is shown as the tick left it.
];
