import type { ComponentProps, JSX } from 'preact';
import type { SeenItem } from '../../../../client/seen.ts';
import { drawItem } from '../art/items.ts';
import { Picture } from '../art/picture.tsx';
import type { Game } from '../game/game.ts';
import { effectsOf, titleOf, whyUnfit } from '../game/item-facts.ts';

export function ItemSummary({ game, item }: { game: Game; item: SeenItem }): JSX.Element {
  const info = game.itemInfo(item.tid);
  return (
    <div class="summary">
      <Picture of={drawItem(item.tid, info)} />
      <div>
        <b>{titleOf(game, item)}</b>
        <small>{effectsOf(info)}</small>
        <small class="unfit">{whyUnfit(info, game.model.self)}</small>
      </div>
    </div>
  );
}

type SlotProps = ComponentProps<'button'> & { readonly game: Game; readonly item: SeenItem };

export function ItemSlot({ game, item, ...attributes }: SlotProps): JSX.Element {
  const title = titleOf(game, item);
  return (
    <button type="button" class="slot" title={title} aria-label={title} {...attributes}>
      <Picture of={drawItem(item.tid, game.itemInfo(item.tid))} />
      {item.count > 1 && <b class="count">{item.count}</b>}
    </button>
  );
}
