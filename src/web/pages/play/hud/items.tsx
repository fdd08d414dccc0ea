import type { ComponentProps, JSX } from 'preact';
import type { SeenItem } from '../../../../client/seen.ts';
import { ItemStatus } from '../../../../protocols/aupacket/codec/layouts/item.ts';
import { Button } from '../../shared/buttons.tsx';
import { drawItem } from '../art/items.ts';
import { Picture } from '../art/picture.tsx';
import type { Game } from '../game/game.ts';
import { effectsOf, isPotion, isWearable, titleOf, whyUnfit } from '../game/item-facts.ts';
import { drink } from '../game/potions.ts';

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

export function ItemActions({ game, item }: { game: Game; item: SeenItem }): JSX.Element {
  const { bag } = game.client;
  const info = game.itemInfo(item.tid);
  if (item.status === ItemStatus.worn) {
    return (
      <div class="choices">
        <Button label="Take off" onClick={() => bag.unequip(item.iid)} />
      </div>
    );
  }
  const destroy = (): void =>
    game.confirm({
      title: `Destroy ${titleOf(game, item)}?`,
      effect: 'It cannot be brought back.',
      confirmLabel: 'Destroy for good',
      onConfirm: () => bag.destroy(item.iid),
    });
  return (
    <div class="choices">
      {isWearable(info) && (
        <Button
          label="Equip"
          class="primary"
          disabled={!!whyUnfit(info, game.model.self)}
          onClick={() => bag.equip(item.iid)}
        />
      )}
      {isPotion(info) ? (
        <Button label="Drink" class="primary" onClick={() => drink(game, item)} />
      ) : (
        // Only the server knows whether a script gives it a use.
        <Button label="Use" onClick={() => bag.use(item.iid)} />
      )}
      <Button label="Destroy" onClick={destroy} />
    </div>
  );
}
