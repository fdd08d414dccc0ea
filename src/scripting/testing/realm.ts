import { characterRules } from '../../../systems/session/character-rules.ts';
import { refill } from '../../../systems/stats/stats.ts';
import { addStatus } from '../../../systems/statuses/statuses.ts';
import type { CommandReply, Order, OrderOutcome } from '../../contracts/orders.ts';
import type { Admission } from '../../contracts/zone.ts';
import { hasComponent } from '../../engine/entities.ts';
import { savedStateOf } from '../../engine/snapshots.ts';
import type { World } from '../../engine/world.ts';
import type { ArenaPlayerOptions } from './types.ts';

const KNIGHT_TID = 96;
export const MAX_PLAYERS = 200;

/** What a realm does for a zone: it keeps characters, and passes commands on. */
export class ArenaRealm {
  private readonly characters = new Map<number, { admission: Admission; options: ArenaPlayerOptions }>();
  private readonly unanswered = new Map<number, (outcome: OrderOutcome) => void>();
  private lastSerial = 0;

  /** Returns the character's id. */
  create({ content, settings }: World, options: ArenaPlayerOptions): number {
    const { name, at = { x: 200, z: 0 }, tid = KNIGHT_TID, level = 1, gmLevel = 0 } = options;
    const id = this.characters.size + 1;
    const made = characterRules(content, settings).create({ tid, face: 0, hair: 0 }, () => '');
    if (!made) throw new Error(`nobody can play the template ${tid}`);
    if (id > MAX_PLAYERS) throw new RangeError(`an arena holds ${MAX_PLAYERS} players`);
    const profile = { ...made.looks, id, name: name ?? `Player${id}`, account: 'arena', slot: 0 };
    const state = { ...made.state, level, hp: 2 ** 30, position: { y: 0, ...at } };
    const route = { seat: id, dialect: 0, takesAddOns: false };
    this.characters.set(id, { admission: { profile, state, epoch: id, gmLevel, mutedMs: 0, route }, options });
    return id;
  }

  admit(world: World, id: number): void {
    const { admission } = this.characterOf(id);
    world.commands.push({ kind: 'admit', admission }, { kind: 'request', playerId: id, request: { kind: 'enter' } });
  }

  /** Call it once the player has entered. */
  fixStats(world: World, id: number): void {
    const [player, { maxHp, damage }] = [world.entityById.get(id) as number, this.characterOf(id).options];
    const fixed = {
      ...(maxHp !== undefined && { maxHp }),
      ...(damage !== undefined && { minDamage: damage, maxDamage: damage }),
    };
    // A status, so that the values outlast other statuses.
    addStatus(world, player, { effect: { key: 'arena', fixed, outlastsDeath: true } });
    refill(world, player);
  }

  save(world: World, player: number): void {
    const character = this.characterOf(world.components.Identity.id[player]);
    character.admission = { ...character.admission, state: savedStateOf(world, player) };
  }

  order(world: World, order: Order, answer?: (outcome: OrderOutcome) => void): void {
    world.commands.push({ kind: 'order', serial: ++this.lastSerial, order });
    if (answer) this.unanswered.set(this.lastSerial, answer);
  }

  command(world: World, order: Omit<Order & { kind: 'command' }, 'kind'>, answer: (reply: CommandReply) => void): void {
    this.order(world, { kind: 'command', ...order }, (outcome) =>
      answer(
        typeof outcome === 'object'
          ? { ok: outcome.ok, lines: outcome.lines }
          : { ok: false, lines: ['Unknown command.'] },
      ),
    );
  }

  afterTick(world: World): void {
    for (const entity of world.retired) if (hasComponent(world, entity, 'Saved')) this.save(world, entity);
    for (const report of world.reports) {
      if (report.kind === 'orderDone') {
        this.unanswered.get(report.serial)?.(report.outcome);
        this.unanswered.delete(report.serial);
      } else if (report.kind === 'commandTyped') {
        const { playerId, line } = report;
        const { gmLevel } = this.characterOf(playerId).admission;
        this.command(world, { line, gmLevel, callerId: playerId }, ({ lines }) =>
          this.order(world, { kind: 'tell', playerId, lines: [...lines] }),
        );
      }
    }
  }

  private characterOf(id: number): { admission: Admission; options: ArenaPlayerOptions } {
    return this.characters.get(id) as ReturnType<ArenaRealm['characterOf']>;
  }
}
