// A character's looks, and its object tree.
import { INVENTORIES, usualName } from './names.ts';
import type { DfcObject } from './objects.ts';
import type { Reader, Writer } from './values.ts';

/** What the creation screen chooses. */
export interface AvatarLooks {
  readonly class: string;
  readonly skin: number;
  readonly face: number;
  readonly faceFeature: number;
  readonly hair: number;
  readonly hairColor: number;
}

export function readLooks(reader: Reader): AvatarLooks {
  const className = usualName(reader.text());
  const [skin, face, faceFeature, hair, hairColor] = reader.takeBytes(5);
  return { class: className, skin, face, faceFeature, hair, hairColor };
}

export function writeLooks(out: Writer, looks: AvatarLooks): void {
  out.text(looks.class).u8(looks.skin, looks.face, looks.faceFeature, looks.hair, looks.hairColor);
}

function object(native: string, gcClass = native, rest: Partial<DfcObject> = {}): DfcObject {
  return { native, nodeId: 0, nodeName: '', children: [], gcClass, properties: {}, ...rest };
}

const AVATAR_PARTS = [
  object('Modifiers'),
  object('Manipulators'),
  object('UnitBehavior', 'avatar.base.UnitBehavior'),
  object('Skills', 'avatar.base.skills'),
  object('Equipment', 'avatar.base.Equipment'),
  object('UnitContainer', 'UnitContainer', {
    children: INVENTORIES.map((inventory) => object('Inventory', inventory)),
    trailer: { filler: object('Manipulator') },
  }),
];

export function characterObject(name: string, level: number, looks: AvatarLooks): DfcObject {
  const properties = {
    Skin: looks.skin,
    Face: looks.face,
    FaceFeature: looks.faceFeature,
    Hair: looks.hair,
    HairColor: looks.hairColor,
    TotalWorldTime: 0,
    LastKnownQueueLevel: 0,
    HasBlingGnome: 0,
    Level: level,
  };
  return object('Player', 'Player', {
    children: [object('Avatar', looks.class, { children: AVATAR_PARTS, properties })],
    properties: { Name: name },
    trailer: { filler: object('WorldEntity'), difficulty: 'Normal' },
  });
}
