import type { Request } from '../../../engine/commands.ts';
import { isPlayer } from '../../../engine/entities.ts';
import type { GameEvent } from '../../../engine/events.ts';
import { sheetOf } from '../../../engine/snapshots.ts';
import type { World } from '../../../engine/world.ts';
import type { PacketSink, ZoneCodec } from '../../../engine/zone-codec.ts';
import { decodeClientMessage } from '../codec/client-messages.ts';
import type { Appearance } from '../codec/entities.ts';
import { STEP_MS } from '../codec/updates.ts';
import { requestOfChat } from './chat.ts';
import { looksOf } from './looks.ts';
import { ZONE } from './places.ts';
import { Outbox } from './records.ts';
import { linesOf } from './zone/lines.ts';
import { OwnSteps, stanceOf } from './zone/own-steps.ts';
import { Shouts } from './zone/shouts.ts';
import { StepGenerator } from './zone/step-generator.ts';

export const createZoneCodec = (world: World, sink: PacketSink): ZoneCodec => new DfcZoneCodec(world, sink);

/** Shows players and speech. The protocol's monsters, NPCs and items are not known. */
class DfcZoneCodec implements ZoneCodec {
  private readonly world: World;
  private readonly out: Outbox;
  private readonly ownSteps: OwnSteps;
  private readonly stepGenerator: StepGenerator;
  private readonly shouts = new Shouts();

  constructor(world: World, sink: PacketSink) {
    this.world = world;
    this.out = new Outbox(sink);
    this.ownSteps = new OwnSteps(world, sink, this.out);
    this.stepGenerator = new StepGenerator(world, sink, this.out);
  }

  decode(packet: Uint8Array, playerId: number): Request | undefined {
    const message = decodeClientMessage(packet);
    switch (message.kind) {
      case 'groupConnect':
        // This client cannot answer these invitations, so they are refused at once.
        return { kind: 'refuse', refuses: ['trade', 'guild', 'friend'] };
      case 'zoneLoaded':
        return { kind: 'enter' };
      case 'move':
        return this.ownSteps.follow(playerId, message);
      case 'chat': {
        const request = requestOfChat(message);
        this.shouts.note(playerId, message);
        return typeof request === 'string' ? undefined : request;
      }
      default:
        return undefined;
    }
  }

  encode(subject: number, event: GameEvent): void {
    for (const note of linesOf(this.world, subject, event, this.shouts)) this.out.note(note);
    if (isPlayer(this.world, subject)) this.show(subject, event);
  }

  afterEvents(): void {
    this.stepGenerator.advance();
    this.ownSteps.answer();
    this.shouts.clear();
  }

  private show(player: number, event: GameEvent): void {
    const { out, ownSteps, stepGenerator, world } = this;
    const id = world.components.Identity.id[player];
    switch (event.kind) {
      case 'admitted':
      case 'forgotten':
        return out.note({ kind: event.kind });
      case 'entering':
        return out.note({ kind: event.kind, id, appearance: this.appearanceOf(player), tick: world.now / STEP_MS });
      case 'entered':
      case 'restored':
        ownSteps.add(player);
        return out.note({ kind: event.kind, ...stanceOf(world, player) });

      case 'appeared':
      case 'cameIntoView':
        stepGenerator.meet(player);
        return out.note({ kind: 'appeared', id, appearance: this.appearanceOf(player) });
      case 'vanished':
      case 'wentBeyondView':
        return out.note({ kind: 'vanished', id });

      case 'moved':
        return stepGenerator.startMove(player, event.from);
      case 'halted':
        return stepGenerator.halt(player, event.at);
      case 'placed':
        stepGenerator.restart(player, event.at);
        return out.note({ kind: 'placed', id, report: ownSteps.overrule(id), ...stanceOf(world, player, event.at) });
      case 'died':
      case 'resurrected':
        // Hit points travel only with an update.
        return stepGenerator.stand(player);
      default:
    }
  }

  private appearanceOf(player: number): Appearance {
    const { world } = this;
    const sheet = sheetOf(world, player);
    const looks = looksOf(sheet, world.components.Player.admission[player].profile.opaqueLooks);
    const { at, hitPoints } = stanceOf(world, player);
    return {
      ...at,
      name: sheet.name,
      zoneId: ZONE.id,
      class: looks.class,
      heading: 0,
      level: sheet.stats.level,
      hitPoints,
      mana: Math.ceil(sheet.mp),
      face: looks.face,
      hair: looks.hair,
      hairColor: looks.hairColor,
    };
  }
}
