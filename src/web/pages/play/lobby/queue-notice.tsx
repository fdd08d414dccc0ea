import type { JSX } from 'preact';
import { Button } from '../../shared/buttons.tsx';
import { Modal } from '../modal.tsx';
import type { Wait } from './lobby.ts';

export function QueueNotice({ place, giveUp }: Wait): JSX.Element {
  return (
    <Modal title="Waiting to enter">
      <p role="status">
        Your place in the queue is <b class="queue-place">{place.toLocaleString('en')}</b>
      </p>
      <p>Keep this page open, and you will enter when your turn comes.</p>
      <Button label="Leave the queue" onClick={giveUp} />
    </Modal>
  );
}
