// The feature's requests and events, for adapters too.

import type { Echo } from '../../components/pacing.ts';
import type { CharacterSheet } from '../../src/contracts/characters.ts';
import type { GuildTag, InvitationKind, Party, SocialNotification, SocialRequest } from '../../src/contracts/social.ts';
import type { Point } from '../../src/tables/content.ts';

export interface RefusalRequest {
  readonly kind: 'refuse';
  readonly refuses: readonly InvitationKind[];
  readonly echo?: Echo;
}

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    social: RefusalRequest | SocialRequest | { readonly kind: 'openGuildDesk'; readonly npcId: number };
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    social:
      | { readonly kind: 'refusalsSet'; readonly echo: Echo | undefined }
      | { readonly kind: 'partyChanged'; readonly before: Party | undefined; readonly after: Party | undefined }
      /** These are about a party member who may be in another zone, so their subject means nothing. */
      | { readonly kind: 'memberMet'; readonly sheet: CharacterSheet }
      | { readonly kind: 'memberChanged'; readonly sheet: CharacterSheet; readonly isInView: boolean }
      | { readonly kind: 'memberPlaced'; readonly id: number; readonly at: Point }
      | { readonly kind: 'memberForgotten'; readonly id: number }
      /** For onlookers outside the subject's guild. */
      | { readonly kind: 'badgeChanged'; readonly badge: GuildTag; readonly isWorn: boolean }
      /** A notification from the realm, passed on unchanged. */
      | {
          readonly kind: 'notified';
          readonly notification: Exclude<SocialNotification, { kind: 'party' | 'memberStatus' | 'whisperFailed' }>;
        }
      | { readonly kind: 'guildDeskOpened'; readonly npcId: number };
  }
}
