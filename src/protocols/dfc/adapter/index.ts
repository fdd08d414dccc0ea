import type { Listener } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { StagedRecords } from '../../common/adapter/records.ts';
import { DfcLobby } from './lobby.ts';
import { Session } from './wire.ts';

export { createZoneCodec } from './zone-codec.ts';

/** DFC's one port, for the character screen and the world alike. */
export function createListener(settings: Settings): Listener {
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
