import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Game } from './game/game.ts';
import { GameScreen } from './hud/game-screen.tsx';
import { explain, Lobby } from './lobby/lobby.ts';
import { LobbyScreen } from './lobby/lobby-screen.tsx';
import { LostConnection } from './lost-connection.tsx';

export function App(): JSX.Element {
  const [lobby, setLobby] = useState<Lobby>();
  const [game, setGame] = useState<Game>();
  const [problem, setProblem] = useState('');

  const openLobby = (returnKey?: number): void => {
    setProblem('');
    setGame(undefined);
    setLobby(undefined);
    Lobby.open(returnKey).then(setLobby, (error: unknown) => setProblem(explain(error)));
  };
  useEffect(() => openLobby(), []);

  if (problem) return <LostConnection onRetry={openLobby}>{problem}</LostConnection>;
  if (!lobby) {
    return (
      <p class="lobby waiting" role="status">
        Connecting…
      </p>
    );
  }
  if (game) return <GameScreen game={game} onLeave={openLobby} />;
  return <LobbyScreen lobby={lobby} onEnter={setGame} />;
}
