import { describeGoods } from '../../../systems/items/exchange.ts';
import { addDefinedNpc } from '../../../systems/spawning/npcs.ts';
import { entityOf, NOBODY, retire } from '../../engine/entities.ts';
import { isHome } from '../../engine/spawn-counts.ts';
import { NpcFunction } from '../../tables/content.ts';
import type { Goods } from '../../tables/quest.ts';
import type { PlayerContext } from '../api/context.ts';
import type { Npc, Player } from '../api/entities.ts';
import { type NpcContext, type NpcDefinition, type Ware, waresSchema } from '../api/npc.ts';
import { check } from '../api/schema.ts';
import { Checks, checkNamedPlace, reject } from './checks.ts';
import { askExchange, askSaved, checkGoods } from './goods.ts';
import { Script, type Shared } from './script.ts';
import { type Sourced, scriptNameOf } from './source.ts';

/** An author's NPC in one world. */
export class NpcScript extends Script {
  /** `NOBODY` if it stands in another zone. */
  private entity = NOBODY;
  private definition: NpcDefinition;
  /** As JSON. Clients cannot be told of a change, so an NPC that differs from it is replaced. */
  private placed = '';

  constructor({ definition, source }: Sourced<NpcDefinition>, shared: Shared) {
    super(scriptNameOf(definition), source, shared);
    this.definition = definition;
  }

  /** It rejects a place or a shop that cannot be. */
  update({ definition, source }: Sourced<NpcDefinition>): void {
    const { world } = this.shared;
    const { name, like, facing = 0, shop } = definition;
    this.source = source;
    if (definition !== this.definition) this.restart();
    this.definition = definition;

    const functions: { function: number; value: number }[] = [{ function: NpcFunction.dialog, value: 0 }];
    if (typeof shop === 'number') functions.push({ function: NpcFunction.shop, value: shop });
    const position = checkNamedPlace(world, definition.at);
    const placement = { name, tid: like, position, pitch: 0, yaw: facing, functions, isDefined: true };
    if (JSON.stringify(placement) !== this.placed) {
      this.remove();
      if (isHome(world, position)) this.entity = addDefinedNpc(world, placement);
      this.placed = JSON.stringify(placement);
    }
    if (typeof shop === 'number' && !world.content.shops.has(shop)) reject(`npctradelist has no shop ${shop}`);
    if (typeof shop === 'object') for (const ware of shop) this.termsOf(ware);
  }

  override retire(): void {
    super.retire();
    this.remove();
  }

  /** `npc` may be an instance's copy. */
  talk(player: Player, npc: Npc): void {
    const { definition } = this;
    const hasWares = definition.shop !== undefined && typeof definition.shop !== 'number';
    if (!definition.talk && !hasWares && definition.greeting === undefined) return;
    this.answer(player, (basics) => {
      const context = this.contextFor(basics, npc);
      return definition.talk ? definition.talk(context) : this.showWares(context);
    });
  }

  private remove(): void {
    if (this.entity !== NOBODY) retire(this.shared.world, this.entity);
    this.entity = NOBODY;
  }

  private contextFor(basics: PlayerContext, npc: Npc): NpcContext {
    const context: NpcContext = { ...basics, npc, openShop: () => this.showWares(context) };
    return context;
  }

  private waresFor(context: NpcContext): Ware[] {
    const { shop } = this.definition;
    const listed = typeof shop === 'function' ? shop(context) : typeof shop === 'object' ? shop : [];
    if (!listed?.[Symbol.iterator]) reject('shop must return a list of wares');
    const wares = [...listed].flatMap((ware) => ware || []);
    if (typeof shop === 'function') check('shop', waresSchema, wares);
    return wares.filter(({ count }) => count !== 0);
  }

  private termsOf({ item, count, price }: Ware): [price: Goods, goods: Goods] {
    const { world } = this.shared;
    return [checkGoods(world, typeof price === 'number' ? { gold: price } : price), checkGoods(world, { item, count })];
  }

  private labelOf(ware: Ware): string {
    const [price, goods] = this.termsOf(ware).map((side) => describeGoods(this.shared.world, side));
    return `${goods} for ${price || 'nothing'}`.slice(0, 255);
  }

  private showWares(context: NpcContext, text = this.definition.greeting ?? 'What will it be?'): void {
    const choices = this.waresFor(context).map((ware) => {
      const label = this.labelOf(ware);
      return {
        label,
        run: (basics: PlayerContext) => this.sell(this.contextFor(basics, context.npc), JSON.stringify(ware)),
      };
    });
    context.act.dialog(context.player, { npc: context.npc, text, choices });
  }

  /** The wares are worked out again, as the stock or the price may have changed since they were shown. */
  private sell(context: NpcContext, shown: string): void {
    const { world } = this.shared;
    const ware = this.waresFor(context).find((one) => JSON.stringify(one) === shown);
    if (!ware) return this.showWares(context, 'That is no longer on offer.');
    const why = { cause: 'bought', other: this.definition.name } as const;
    const shortfall = askExchange(this, world, context.player, this.termsOf(ware), why);
    if (shortfall) return this.showWares(context, shortfall);

    const sale = {
      player: entityOf(context.player),
      tid: ware.item,
      count: ware.count ?? 1,
      npc: entityOf(context.npc),
    };
    askSaved(this, {
      name: 'shop',
      checks: new Checks(world),
      work: () => world.bus.emit({ kind: 'bought', ...sale }),
    });
    const before = this.current.requests.length;
    this.definition.bought?.(context, ware);
    const hasOwnDialog = this.current.requests.slice(before).some(({ name }) => name === 'act.dialog');
    if (hasOwnDialog) return;
    // In a run of its own, as `look` shows the sale only once this one has returned.
    const text = `You bought ${this.labelOf(ware)}.`.slice(0, 255);
    const showAgain = (): void =>
      this.answer(context.player, (basics) => this.showWares(this.contextFor(basics, context.npc), text));
    this.ask({ name: 'shop', checks: new Checks(world), work: () => this.shared.callbacks.push(showAgain) });
  }
}
