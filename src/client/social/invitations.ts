import { INVITATION_MS } from '../../contracts/social.ts';
import { keepLatest } from '../latest.ts';

/** Invitations that await the player's answer. They expire by the clock, because no packet announces expiry. */
export class Invitations<Invitation extends { readonly name: string }> {
  private readonly clock: () => number;
  private kept: { readonly invitation: Invitation; readonly expiresAtMs: number }[] = [];

  constructor(clock: () => number) {
    this.clock = clock;
  }

  /** The oldest first. */
  get open(): Invitation[] {
    return this.kept.filter(({ expiresAtMs }) => expiresAtMs > this.clock()).map(({ invitation }) => invitation);
  }

  add(invitation: Invitation): void {
    this.drop(invitation.name);
    keepLatest(this.kept, { invitation, expiresAtMs: this.clock() + INVITATION_MS });
  }

  drop(name: string): void {
    this.dropWhere((invitation) => invitation.name.toLowerCase() === name.toLowerCase());
  }

  dropWhere(isVoid: (invitation: Invitation) => boolean): void {
    this.kept = this.kept.filter(({ invitation }) => !isVoid(invitation));
  }

  clear(): void {
    this.kept = [];
  }
}
