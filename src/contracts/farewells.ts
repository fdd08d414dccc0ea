/** Reasons for closing a player's connection, as the log has them. */
export const CloseReason = {
  enteredAgain: 'its account entered the world again',
  deleted: 'its character was deleted',
  renamed: 'its character was renamed',
  restored: 'its character was restored from a backup',
  signedOut: 'its password has changed, or its session has ended',
  addressBanned: 'its address is banned',
  shardStopping: 'the shard is stopping',
  gatewayStopping: 'the gateway is stopping',
} as const;

/** The message shown to the player before closing, by reason. GM kicks and bans send their own. */
const FAREWELLS: Readonly<Record<string, string | undefined>> = {
  [CloseReason.enteredAgain]: 'This account has entered the world from another place.',
  [CloseReason.deleted]: 'This character has been deleted.',
  [CloseReason.renamed]: 'This character has been renamed. Enter again under its new name.',
  [CloseReason.restored]: 'A GM is restoring this character. Enter again in a moment.',
  [CloseReason.signedOut]: 'You were signed out, as the password has changed or the session has ended.',
  [CloseReason.addressBanned]: 'Your address has been banned.',
  [CloseReason.shardStopping]: 'The server is shutting down.',
  [CloseReason.gatewayStopping]: 'The server is shutting down.',
};

const MAINTENANCE = 'The server is closed for maintenance';

/** It is also the reason for closing a connection, so that it reaches the player wherever the gateway runs. */
export const maintenanceNotice = (reason = ''): string =>
  reason ? `${MAINTENANCE}: ${reason}${/[.!?]$/.test(reason) ? '' : '.'}` : `${MAINTENANCE}.`;

export const farewellOf = (reason: string): string | undefined =>
  reason.startsWith(MAINTENANCE) ? reason : FAREWELLS[reason];

export const isFarewell = (text: string): boolean =>
  text.startsWith(MAINTENANCE) || Object.values(FAREWELLS).includes(text);
