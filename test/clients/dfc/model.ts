// What a DFC client knows, from the server's messages alone.
import type { Operation } from '../../../src/protocols/dfc/codec/entities.ts';
import type { AvatarInit } from '../../../src/protocols/dfc/codec/inits.ts';
import type { ServerMessage } from '../../../src/protocols/dfc/codec/server-messages.ts';
import type { Update } from '../../../src/protocols/dfc/codec/updates.ts';

export type SeenPlayer = { -readonly [Field in keyof AvatarInit]: AvatarInit[Field] } & {
  readonly name: string;
  readonly class: string;
  readonly behaviourId: number;
  /** Every one so far, but for the acknowledgements of the client's own steps. */
  readonly updates: Update[];
};

export class DfcModel {
  /** By the id of the Avatar. */
  readonly players = new Map<number, SeenPlayer>();
  readonly chat: (ServerMessage & { kind: 'line' | 'announcement' | 'undelivered' })[] = [];
  self: SeenPlayer | undefined;
  hasControl = false;
  /** The sequence of the last acknowledgement. */
  acknowledged: number | undefined;
  /** By entity, until its Avatar has its data. */
  private readonly parts = new Map<number, { type?: string; name?: string; behaviourId?: number }>();

  find(name: string): SeenPlayer | undefined {
    return [...this.players.values()].find((player) => player.name === name);
  }

  apply(message: ServerMessage): void {
    if (message.kind === 'line' || message.kind === 'announcement' || message.kind === 'undelivered')
      this.chat.push(message as (typeof this.chat)[number]);
    if (message.kind !== 'entities') return;
    for (const operation of message.operations) this.operate(operation);
    if (message.isConnected) this.self = [...this.players.values()].at(-1);
  }

  private operate(operation: Operation): void {
    const { parts, players } = this;
    if (operation.op === 'create' || operation.op === 'createAndInit') {
      if (parts.has(operation.id)) throw new Error(`entity ${operation.id} was created twice`);
      parts.set(operation.id, { type: operation.type });
    }
    if ('player' in operation) parts.set(operation.id, { name: operation.player.name });
    if ('avatar' in operation) {
      const { type = '', behaviourId = 0 } = parts.get(operation.id) ?? {};
      const name = parts.get(operation.avatar.playerId)?.name ?? '';
      players.set(operation.id, { ...operation.avatar, name, class: type, behaviourId, updates: [] });
    }
    if (operation.op === 'createComponent' && operation.type === 'avatar.base.UnitBehavior')
      parts.set(operation.ownerId, { ...parts.get(operation.ownerId), behaviourId: operation.id });
    if (operation.op === 'updateComponent') this.update(operation.id, operation);
    if (operation.op !== 'remove') return;
    if (!parts.delete(operation.id)) throw new Error(`entity ${operation.id} was removed, but is not known`);
    players.delete(operation.id);
  }

  private update(behaviourId: number, update: Update): void {
    const player = [...this.players.values()].find((seen) => seen.behaviourId === behaviourId);
    if (!player) throw new Error(`behaviour ${behaviourId} was updated, but is not known`);
    player.hitPoints = update.hitPoints ?? player.hitPoints;
    if (player === this.self && update.update === 'move') this.acknowledged = update.sequence;
    else player.updates.push(update);
    if (update.update === 'control') this.hasControl = update.isGiven;
    else if (update.update === 'move')
      for (const { x, y, heading } of update.steps) Object.assign(player, { x, y, heading });
    else Object.assign(player, { x: update.x, y: update.y }, 'z' in update && { z: update.z });
  }
}
