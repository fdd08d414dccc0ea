import type { FieldsOf } from '../../../src/protocols/ffxiv1/codec/layout.ts';
import {
  ActorKind,
  ActorState,
  GroupType,
  WORLD_CONTROLS,
  WORLD_SERVER_MESSAGES,
} from '../../../src/protocols/ffxiv1/codec/world.ts';
import type { Heard } from './link.ts';

export const FROM_SERVER = { ...WORLD_CONTROLS, ...WORLD_SERVER_MESSAGES };

/** In the game's own units. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly rotation: number;
}

export interface Actor {
  readonly id: number;
  name: string;
  isPlayer: boolean;
  isDead: boolean;
  pose: Pose;
  gait: number;
  runSpeed: number;
  model: number;
  looks: number[];
}

export interface Group {
  readonly type: number;
  readonly name: string;
  readonly channel: number;
  readonly members: FieldsOf<typeof WORLD_SERVER_MESSAGES.groupMembers>['members'];
}

const NOWHERE = { x: 0, y: 0, z: 0, rotation: 0 };

/** What a player has been told. */
export class Ffxiv1Model {
  readonly actors = new Map<number, Actor>();
  readonly chat: FieldsOf<typeof WORLD_SERVER_MESSAGES.chat>[] = [];
  party: Group | undefined;
  linkshell: Group | undefined;
  private arriving: Group | undefined;

  named(name: string): Actor | undefined {
    return [...this.actors.values()].find((actor) => actor.name === name);
  }

  apply(message: Heard<typeof FROM_SERVER>): void {
    const { name, fields, source: id } = message;
    if (name === 'chat') this.chat.push(fields);
    else if (name === 'removeActor') this.actors.delete(id);
    else if (name === 'addActor') {
      const blank = {
        name: '',
        isPlayer: false,
        isDead: false,
        pose: NOWHERE,
        gait: 0,
        runSpeed: 0,
        model: 0,
        looks: [],
      };
      this.actors.set(id, { id, ...blank });
    } else if (name === 'groupHeader')
      this.arriving = { type: fields.groupType, name: fields.name, channel: fields.channels[0], members: [] };
    else if (name === 'groupMembers') this.arriving?.members.push(...fields.members);
    else if (name === 'groupEnd' && this.arriving)
      this[this.arriving.type === GroupType.party ? 'party' : 'linkshell'] =
        this.arriving.members.length > 0 ? this.arriving : undefined;
    else this.change(this.actors.get(id), message);
  }

  private change(actor: Actor | undefined, { name, fields }: Heard<typeof FROM_SERVER>): void {
    if (!actor) return;
    if (name === 'place' || name === 'move') {
      actor.pose = { x: fields.x, y: fields.y, z: fields.z, rotation: fields.rotation };
      actor.gait = name === 'move' ? fields.gait : 0;
    } else if (name === 'state') {
      actor.isPlayer = fields.kind === ActorKind.player;
      actor.isDead = fields.state === ActorState.dead;
    } else if (name === 'appearance') {
      actor.model = fields.model;
      actor.looks = fields.looks.map(({ value }) => value);
    } else if (name === 'name') actor.name = fields.name;
    else if (name === 'speeds') actor.runSpeed = fields.speeds[2].speed;
  }
}
