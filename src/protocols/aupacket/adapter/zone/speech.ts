// Chat lines and add-on messages.

import type { AddOnRequest } from '../../../../../systems/chat/messages.ts';
import { cutToFit, splitToFit } from '../../../../base/text.ts';
import { nameOf } from '../../../../engine/entities.ts';
import type { EventOf } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { DANGER_IDS, DANGER_PREFIX, encodeDanger } from '../../codec/danger.ts';
import { ChatChannel, ChatOp, chat, MAX_MESSAGE_BYTES, withColour } from '../../codec/layouts/chat.ts';
import { AddOnChannel, ExtensionOp, extension } from '../../codec/layouts/extension.ts';
import type { Outbox } from './outbox.ts';

export function messageOf(out: Outbox, text: string, colour: string | undefined): string {
  return cutToFit(withColour(text, colour), out.roomFor(MAX_MESSAGE_BYTES), out.encoding);
}

export function sendSpeech(
  out: Outbox,
  world: World,
  speaker: number,
  { channel, text, colour, to }: EventOf<'spoke'>,
): void {
  out.packet(chat, {
    op: ChatOp.line,
    senderCid: world.components.Identity.id[speaker],
    channel: ChatChannel[channel],
    senderName: nameOf(world, speaker),
    targetName: to,
    message: messageOf(out, text, colour),
  });
}

/** R-CHAT-2: a long text takes several lines. */
export function sendServerLines(out: Outbox, { kind, text }: EventOf<'notice' | 'announcement'>): void {
  for (const message of splitToFit(text, out.roomFor(MAX_MESSAGE_BYTES), out.encoding))
    out.packet(chat, { op: ChatOp.line, channel: ChatChannel[kind], message });
}

export function sendAddOnMessage(
  out: Outbox,
  world: World,
  sender: number,
  { message }: { message: Pick<AddOnRequest, 'prefix' | 'channel' | 'to' | 'payload'> },
): void {
  const { prefix, channel, to, payload } = message;
  out.packet(extension, {
    op: ExtensionOp.addOnReceive,
    prefix,
    channel: channel === 'whisper' ? AddOnChannel.whisper : AddOnChannel.say,
    target: channel === 'whisper' ? to : undefined,
    senderCid: world.components.Identity.id[sender],
    senderName: nameOf(world, sender),
    payload: payload.length > 0 ? payload : undefined,
  });
}

export function sendDanger(
  out: Outbox,
  world: World,
  monster: number,
  { telegraph, stage }: EventOf<'areaMarked'>,
): void {
  const { id, shape, landsAt, until, isHarmless } = telegraph;
  const windUpMs = Math.max(0, landsAt - world.now);
  const times =
    stage === 'cancelled' ? { windUpMs: 0, lingerMs: 0 } : { windUpMs, lingerMs: until - world.now - windUpMs };
  const payload = encodeDanger({ id: id % DANGER_IDS, isHarmless: Number(isHarmless), ...times, ...shape });
  sendAddOnMessage(out, world, monster, { message: { prefix: DANGER_PREFIX, channel: 'say', to: '', payload } });
}
