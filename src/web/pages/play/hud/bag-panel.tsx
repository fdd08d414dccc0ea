import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeenItem } from '../../../../client/seen.ts';
import { BAG_SIDE } from '../../../../contracts/characters.ts';
import { ItemStatus } from '../../../../protocols/aupacket/codec/layouts/item.ts';
import { Button, Tabs } from '../../shared/buttons.tsx';
import type { Game } from '../game/game.ts';
import { ItemActions, ItemSlot, ItemSummary } from './items.tsx';
import { Panel } from './panel.tsx';

const SIDE = Array.from({ length: BAG_SIDE }, (_, index) => index);
const BAGS = SIDE.map((index) => `Bag ${index + 1}`);

export function BagPanel({ game }: { game: Game }): JSX.Element {
  const [bag, setBag] = useState(0);
  const [chosenIid, choose] = useState(0);
  const { self } = game.model;
  const items = game.model.inventory();
  const chosen = items.find(({ iid }) => iid === chosenIid);

  const filled = (item: SeenItem): JSX.Element => (
    <ItemSlot
      game={game}
      item={item}
      aria-pressed={item === chosen}
      onClick={() => choose(item === chosen ? 0 : item.iid)}
    />
  );
  const slotAt = (row: number, column: number): JSX.Element => {
    const item = items.find(({ slot }) => slot?.bag === bag && slot.row === row && slot.column === column);
    if (item) return filled(item);
    const moveHere = (): void => game.client.bag.move(chosenIid, { bag, row, column });
    return <button type="button" class="slot empty" aria-label="Empty slot" disabled={!chosen} onClick={moveHere} />;
  };

  const footer = chosen ? (
    <>
      <ItemSummary game={game} item={chosen} />
      <ItemActions key={`${chosen.iid} ${chosen.status}`} game={game} item={chosen} />
    </>
  ) : (
    <>
      <small>Choose an item to use it, or to move it to an empty slot.</small>
      {game.model.canReturn && (
        <div class="choices">
          <Button label="Go back to where you read the scroll" onClick={() => game.client.bag.useReturn()} />
        </div>
      )}
    </>
  );
  return (
    <Panel game={game} title="Bag" class="bag" footer={footer}>
      <h3>
        Worn
        <small>
          Damage {self.minDamage}–{self.maxDamage} · Defence {self.defence}
        </small>
      </h3>
      <div class="slots" role="group" aria-label="Worn">
        {items.filter(({ status }) => status === ItemStatus.worn).map(filled)}
      </div>
      <Tabs names={BAGS} chosen={BAGS[bag]} onChoose={(name) => setBag(BAGS.indexOf(name))} />
      <div class="slots" role="group" aria-label="Carried">
        {SIDE.flatMap((row) => SIDE.map((column) => slotAt(row, column)))}
      </div>
    </Panel>
  );
}
