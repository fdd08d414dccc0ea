import { plainText } from '../../../../base/text.ts';
import type { Chat } from '../../codec/client-messages.ts';
import { LineKind } from '../../codec/server-messages.ts';

/** The world has one kind of shout. This remembers, for one tick, which DFC channel each shout came from. */
export class Shouts {
  private readonly kinds = new Map<string, number>();

  note(playerId: number, { to, text }: Chat): void {
    if (to === 'market' || to === 'noob') this.kinds.set(`${playerId} ${plainText(text)}`, LineKind[to]);
  }

  kindOf(speakerId: number, text: string): number {
    return this.kinds.get(`${speakerId} ${text}`) ?? LineKind.world;
  }

  clear(): void {
    if (this.kinds.size > 0) this.kinds.clear();
  }
}
