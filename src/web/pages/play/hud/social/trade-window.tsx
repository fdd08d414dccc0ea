import type { JSX } from 'preact';
import type { SeenItem } from '../../../../../client/seen.ts';
import type { TradeSide } from '../../../../../client/social/trade-model.ts';
import { ItemStatus } from '../../../../../protocols/aupacket/codec/layouts/item.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { titleOf } from '../../game/item-facts.ts';
import { Gold } from '../frames.tsx';
import { ItemSlot, ItemSummary } from '../items.tsx';
import { Panel } from '../panel.tsx';
import { TradeControls } from './trade-controls.tsx';

/** R-TRADE-2 */
const MAX_OFFERED = 12;

interface OfferProps {
  readonly game: Game;
  readonly title: string;
  readonly side: TradeSide;
  readonly items: readonly SeenItem[];
  readonly onTakeBack?: (iid: number) => void;
}

/** Items are spelt out, as two icons may look alike, and counted, as a small screen shows only some. */
function Offer({ game, title, side: { gold, isLocked, isConfirmed }, items, onTakeBack }: OfferProps): JSX.Element {
  const lockState = isLocked ? 'Locked' : 'Open';
  return (
    <div class={`offer ${isLocked ? 'locked' : ''}`} role="group" aria-label={title}>
      <div class="totals">
        <h3>
          {title}
          <small>{isConfirmed ? 'Confirmed' : lockState}</small>
        </h3>
        <Gold amount={gold} />
        <small>{items.length === 1 ? '1 stack' : `${items.length} stacks`}</small>
      </div>
      <ul class="item-list">
        {items.map((item) => (
          <li key={item.iid}>
            <ItemSummary game={game} item={item} />
            {onTakeBack && (
              <Button label="×" aria-label={`Take back ${titleOf(game, item)}`} onClick={() => onTakeBack(item.iid)} />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function TradeWindow({ game }: { game: Game }): JSX.Element {
  const { model } = game;
  const { trade } = game.client;
  const { own, other, partnerCid } = model.trade;
  const partner = model.characters.get(partnerCid)?.name ?? '';
  const offered = model.trade.offeredBy(model.cid);
  const carried = model.inventory().filter(({ status }) => status === ItemStatus.bag);
  const isFull = offered.length >= MAX_OFFERED;

  const controls = <TradeControls game={game} partner={partner} isFull={isFull} />;
  return (
    <Panel game={game} title={`Trade with ${partner}`} class="trade" onClose={() => trade.cancel()} footer={controls}>
      <div class="offers">
        <Offer
          game={game}
          title="You give"
          side={own}
          items={offered}
          onTakeBack={own.isLocked ? undefined : (iid) => trade.takeBack(iid)}
        />
        <Offer game={game} title="You get" side={other} items={model.trade.offeredBy(partnerCid)} />
      </div>
      <div class="slots" role="group" aria-label="Your bags">
        {carried.map((item) => (
          <ItemSlot
            key={item.iid}
            game={game}
            item={item}
            aria-label={`Offer ${titleOf(game, item)}`}
            disabled={own.isLocked || isFull}
            onClick={() => trade.offer(item.iid)}
          />
        ))}
      </div>
    </Panel>
  );
}
