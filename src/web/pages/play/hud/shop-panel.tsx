import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeenCharacter, SeenItem } from '../../../../client/seen.ts';
import { ItemStatus } from '../../../../protocols/aupacket/codec/layouts/item.ts';
import { ShopResult } from '../../../../protocols/aupacket/codec/layouts/npc.ts';
import { Tabs } from '../../shared/buttons.tsx';
import type { Game } from '../game/game.ts';
import { titleOf } from '../game/item-facts.ts';
import { Gold } from './frames.tsx';
import { ItemSummary } from './items.tsx';
import { Panel } from './panel.tsx';

const SIDES = ['Buy', 'Sell', 'Buy back'] as const;
const OUTCOMES: Record<number, (title: string) => string> = {
  [ShopResult.bought]: (title) => `Bought ${title}.`,
  [ShopResult.sold]: (title) => `Sold ${title}.`,
  [ShopResult.notEnoughGold]: () => 'You do not have enough gold.',
  [ShopResult.tooMuchGold]: () => 'You cannot carry that much gold.',
  [ShopResult.noRoom]: () => 'Your bags are full.',
  [ShopResult.unknownItem]: (title) => `${title} is no longer available.`,
};

export function ShopPanel({ game, npc }: { game: Game; npc: SeenCharacter }): JSX.Element {
  const [side, setSide] = useState<(typeof SIDES)[number]>('Buy');
  const { model, client } = game;
  const isBuying = side !== 'Sell';
  const items = {
    Buy: model.shopEntries(),
    Sell: model.inventory().filter(({ status }) => status === ItemStatus.bag),
    'Buy back': client.shop.sales,
  }[side];

  const priceOf = ({ tid, count, price = 0 }: SeenItem): number => {
    // R-SHOP-3. The listed price is rounded, which is far off for arrows at a quarter each.
    const { buyPrice = price, sellPrice = 0 } = game.itemInfo(tid);
    return side === 'Buy' ? Math.max(1, Math.round(buyPrice * count)) : Math.round(sellPrice * count);
  };
  const trade = (item: SeenItem): void =>
    game.request(isBuying ? client.shop.buy(item.iid) : client.shop.sell(item.iid), (result = -1) =>
      game.tell(OUTCOMES[result]?.(titleOf(game, item)) ?? 'The trade fell through.'),
    );

  const tabs = <Tabs names={SIDES} chosen={side} onChoose={setSide} />;
  const purse = (
    <span>
      You have <Gold amount={model.self.gold} />
    </span>
  );
  return (
    <Panel game={game} title={npc.name} class="shop" tabs={tabs} footer={purse}>
      <ul class="item-list">
        {items.map((item) => (
          <li key={item.iid}>
            <ItemSummary game={game} item={item} />
            <button
              type="button"
              aria-label={`${side} ${titleOf(game, item)} for ${priceOf(item)} gold`}
              disabled={isBuying && priceOf(item) > model.self.gold}
              onClick={() => trade(item)}
            >
              <Gold amount={priceOf(item)} />
            </button>
          </li>
        ))}
        {items.length === 0 && <li>There is nothing to {side.toLowerCase()}.</li>}
      </ul>
    </Panel>
  );
}
