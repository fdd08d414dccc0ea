import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { TradeModel } from '../../../../../client/social/trade-model.ts';
import { Button } from '../../../shared/buttons.tsx';
import type { Game } from '../../game/game.ts';
import { listOf } from '../../game/item-facts.ts';

const inFigures = (gold: number): string => gold.toLocaleString('en');

function nextStep({ own, other }: TradeModel, partner: string, isFull: boolean): string {
  if (!own.isLocked)
    return `${isFull ? 'An offer holds no more stacks.' : 'Click an item to offer it.'} Lock your offer when it is complete.`;
  if (!other.isLocked) return `Waiting for ${partner} to lock.`;
  return own.isConfirmed ? `Waiting for ${partner} to confirm.` : 'Check both offers, and confirm.';
}

/** The warning stays while the offer is below its peak, so that locking again does not hide it. */
function warningOf(game: Game, partner: string): string {
  const { trade } = game.model;
  const { formerGold, removed } = trade.reduction();
  const cuts = [];
  if (formerGold) cuts.push(`${inFigures(trade.other.gold)} gold instead of ${inFigures(formerGold)}`);
  if (removed.length > 0) cuts.push(`took back ${listOf(game, removed)}`);
  if (cuts.length > 0) return `${partner} changed the offer: ${cuts.join('; ')}.`;
  return trade.isRevised ? `${partner} changed the offer after locking it.` : '';
}

export function TradeControls({
  game,
  partner,
  isFull,
}: {
  game: Game;
  partner: string;
  isFull: boolean;
}): JSX.Element {
  const { model } = game;
  const { trade } = game.client;
  const { own, other } = model.trade;
  const fieldRef = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState('');
  const warning = warningOf(game, partner);

  const checkGold = (): boolean => {
    // The field reports a last change as it is removed.
    if (!fieldRef.current) return false;
    const { valid, rangeOverflow } = fieldRef.current.validity;
    const reason = rangeOverflow ? `You have only ${inFigures(model.self.gold)} gold.` : 'Type a whole sum of gold.';
    setProblem(valid ? '' : reason);
    return valid;
  };
  const offerGold = (): boolean => {
    const isValid = checkGold();
    if (isValid) trade.offerGold(fieldRef.current?.valueAsNumber || 0);
    return isValid;
  };
  // Safari leaves the focus in the field when a button is tapped, so the sum may not have been sent yet.
  const lock = (): void => (offerGold() ? trade.lock() : fieldRef.current?.focus());
  return (
    <>
      {warning && (
        <p class="problem" role="alert">
          {warning}
        </p>
      )}
      <small role={problem ? 'alert' : undefined}>{problem || nextStep(model.trade, partner, isFull)}</small>
      {/* Last, so that no change of text moves the buttons. */}
      <div class="entry">
        <input
          ref={fieldRef}
          type="number"
          aria-label="Gold to give"
          aria-invalid={!!problem}
          placeholder="Gold to give"
          min={0}
          max={model.self.gold}
          disabled={own.isLocked}
          onInput={checkGold}
          onChange={offerGold}
        />
        <Button label={own.isLocked ? 'Unlock' : 'Lock'} onClick={own.isLocked ? () => trade.unlock() : lock} />
        <Button
          label="Confirm"
          class="primary"
          disabled={!own.isLocked || !other.isLocked || own.isConfirmed}
          onClick={() => trade.confirm()}
        />
      </div>
    </>
  );
}
