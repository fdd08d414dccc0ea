import type { Door } from '../../messages/adapter.ts';
import type { Settings } from '../../settings/schema.ts';
import { StagedRecords } from '../common/records.ts';
import { DfcLobby } from './lobby.ts';
import { Session } from './wire.ts';

export { createPlay } from './play.ts';

/** DFC's one port, for the character screen and the world alike. */
export function createDoor(settings: Settings): Door {
  const staged = new StagedRecords();
  return {
    name: 'dfc',
    wire: {
      open: (peer) => new Session(peer, staged, settings),
      stage: (packets, queue) => staged.stage(packets, queue),
    },
    openLobby: (peer, session) => new DfcLobby(peer, session as Session),
  };
}
