import { INVITATION_MS, type InvitationKind } from '../../../contracts/social.ts';

/** Beyond this, a player's oldest invitation is dropped. */
const MAX_OPEN = 64;

/** Unanswered invitations (R-GROUP-2). `source` is the inviter's id, or the guild's id for a guild invitation. */
export class Invitations {
  /** By invitee, then by kind and source, oldest first. */
  private readonly open = new Map<number, Map<string, { inviter: number; lapsesAtMs: number }>>();
  private readonly clock: () => number;

  constructor(clock: () => number) {
    this.clock = clock;
  }

  add(invitee: number, kind: InvitationKind, inviter: number, source = inviter): void {
    const own = this.open.get(invitee) ?? new Map();
    own.delete(`${kind} ${source}`);
    own.set(`${kind} ${source}`, { inviter, lapsesAtMs: this.clock() + INVITATION_MS });
    const [oldest] = own.keys();
    if (own.size > MAX_OPEN) own.delete(oldest);
    this.open.set(invitee, own);
  }

  /** Removes the invitation. Returns the inviter if it was still open. */
  take(invitee: number, kind: InvitationKind, source: number): number | undefined {
    const invitation = this.open.get(invitee)?.get(`${kind} ${source}`);
    this.open.get(invitee)?.delete(`${kind} ${source}`);
    return invitation && this.clock() < invitation.lapsesAtMs ? invitation.inviter : undefined;
  }

  withdraw(invitee: number, inviter: number): void {
    const own = this.open.get(invitee);
    for (const [key, invitation] of own ?? []) if (invitation.inviter === inviter) own?.delete(key);
  }

  forget(invitee: number): void {
    this.open.delete(invitee);
  }
}
