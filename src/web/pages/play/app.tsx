import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LoginRefused } from '../../../client/login-client.ts';
import { Button } from '../shared/buttons.tsx';
import type { Game } from './game/game.ts';
import { GameScreen } from './hud/game-screen.tsx';
import { explain, Lobby } from './lobby/lobby.ts';
import { LobbyScreen } from './lobby/lobby-screen.tsx';
import { LostConnection, Modal } from './modal.tsx';

export function App(): JSX.Element {
  const [lobby, setLobby] = useState<Lobby>();
  const [game, setGame] = useState<Game>();
  const [failure, setFailure] = useState<Error>();

  const openLobby = (returnKey?: number): void => {
    setFailure(undefined);
    setGame(undefined);
    setLobby(undefined);
    Lobby.open(returnKey).then(setLobby, setFailure);
  };
  useEffect(() => openLobby(), []);

  if (failure instanceof LoginRefused) {
    return (
      <Modal title="Cannot sign in">
        <p>{explain(failure)}</p>
        <Button label="Try again" class="primary" onClick={() => openLobby()} />
      </Modal>
    );
  }
  if (failure) return <LostConnection onRetry={openLobby}>{explain(failure)}</LostConnection>;
  if (!lobby) {
    return (
      <p class="lobby" role="status">
        Connecting…
      </p>
    );
  }
  if (game) return <GameScreen game={game} onLeave={openLobby} />;
  return <LobbyScreen lobby={lobby} onEnter={setGame} />;
}
