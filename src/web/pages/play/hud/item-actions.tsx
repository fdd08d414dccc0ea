import type { JSX } from 'preact';
import type { SeenItem } from '../../../../client/seen.ts';
import { ItemStatus } from '../../../../protocols/aupacket/codec/layouts/item.ts';
import { Button } from '../../shared/buttons.tsx';
import type { Game } from '../game/game.ts';
import { isPotion, isWearable, titleOf, whyUnfit } from '../game/item-facts.ts';
import { drink } from '../game/potions.ts';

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
      {isPotion(info) && <Button label="Drink" class="primary" onClick={() => drink(game, item)} />}
      <Button label="Destroy" onClick={destroy} />
    </div>
  );
}
