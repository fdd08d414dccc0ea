import { Dialect } from '../../../../contracts/dialects.ts';
import { type KnownEntities, KnownKey } from '../../../../contracts/handoff.ts';
import type { Party } from '../../../../contracts/social.ts';
import { isAlive, isDrop, isPlayer, positionOf } from '../../../../engine/entities.ts';
import type { EventOf, GameEvent } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { ChatKind, WORLD_SERVER_MESSAGES } from '../../codec/world.ts';
import { MAP, toTheirName } from '../mapping.ts';
import { Actors } from './actors.ts';
import type { Movement } from './movement.ts';
import { sendNotification } from './notifications.ts';
import type { Outbox } from './outbox.ts';

const FALLEN = 'You have fallen. Type /return to rise in your village.';
const CHAT_KINDS = { say: ChatKind.say, shout: ChatKind.shout, whisper: ChatKind.tell };

/** Turns each event into its records. Those about items, shops and trades have none. */
export class EventEncoder {
  private readonly world: World;
  private readonly out: Outbox;
  private readonly movement: Movement;
  private readonly actors: Actors;

  constructor(world: World, out: Outbox, movement: Movement) {
    this.world = world;
    this.out = out;
    this.movement = movement;
    this.actors = new Actors(world, out, movement);
  }

  encode(subject: number, event: GameEvent): void {
    const { actors, movement, out, world } = this;
    const { Identity } = world.components;
    const id = Identity.id[subject];
    switch (event.kind) {
      case 'admitted':
        return out.signal({ kind: 'admitted' });
      case 'entering':
        out.message(id, WORLD_SERVER_MESSAGES.setMap, MAP);
        return actors.show(subject, true);
      // A party list needs no actors, so a party member out of view is removed like anyone else.
      case 'appeared':
      case 'cameIntoView':
        return isDrop(this.world, subject) ? undefined : actors.show(subject);
      case 'vanished':
      case 'wentBeyondView':
        return isDrop(this.world, subject) ? undefined : out.message(id, WORLD_SERVER_MESSAGES.removeActor, {});

      case 'moved':
      case 'halted':
        return movement.follow(subject);
      case 'placed':
        return movement.place(subject, event.at);

      case 'struck':
        return this.reportHit(subject, event);
      case 'died':
        actors.sendState(subject, true);
        return this.isOurs(subject) ? out.notice(FALLEN, id) : undefined;
      case 'resurrected':
        return actors.sendState(subject, false);
      case 'statsChanged':
      case 'statsModified':
        return this.isOurs(subject) ? actors.updateOwnSpeed(subject) : undefined;

      case 'spoke':
        return out.speech(id, actors.shownName(subject), CHAT_KINDS[event.channel], event.text);
      case 'telegraphed':
        return out.speech(id, actors.shownName(subject), ChatKind.say, event.text);
      case 'notice':
      case 'announcement':
        return out.notice(event.text);
      case 'whisperBlocked':
        return out.notice(`${toTheirName(event.by)} takes no whispers.`);
      case 'partyChanged':
        return this.listParty(event.after);
      case 'notified':
        return sendNotification(out, event);

      case 'returnRefused':
        return out.notice(isAlive(world, subject) ? 'You cannot leave in the middle of a fight.' : FALLEN);
      case 'forgotten':
        return this.forget(event.known);
      case 'restored':
        return this.restore(subject);
      default:
    }
  }

  private isOurs(entity: number): boolean {
    return isPlayer(this.world, entity) && this.world.components.Connection.dialect[entity] === Dialect.ffxiv1;
  }

  /** Reports damage in chat, because this adapter has no other way to show it. */
  private reportHit(victim: number, { attacker, damage, hp }: EventOf<'struck'>): void {
    if (damage === 0 || !this.isOurs(victim)) return;
    const text = `${(attacker && this.actors.shownName(attacker)) || 'Something'} hits you for ${damage}. You have ${hp} HP left.`;
    this.out.notice(text, this.world.components.Identity.id[victim]);
  }

  private listParty(party: Party | undefined): void {
    const members = party?.members.map(({ id, name }) => ({ id, name, isOnline: true })) ?? [];
    this.out.signal({ kind: 'party', id: party?.id ?? 0, members });
  }

  private forget(known: KnownEntities): void {
    for (const key of known.keys())
      if (key > 0 && key < KnownKey.map) this.out.message(key, WORLD_SERVER_MESSAGES.removeActor, {});
    this.listParty(undefined);
    this.out.signal({ kind: 'rebuilt' });
  }

  private restore(player: number): void {
    this.movement.place(player, positionOf(this.world, player));
    this.actors.sendState(player);
    this.actors.updateOwnSpeed(player);
    if (!isAlive(this.world, player)) this.out.notice(FALLEN);
  }
}
