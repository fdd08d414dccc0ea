import type { Packet } from '../../../../protocols/aupacket/codec/packets.ts';
import type { Game } from '../game/game.ts';
import { engage, fetchGroundItem, runTo } from '../game/orders.ts';
import { portalAt, usePortal } from './portals.ts';
import type { Scene } from './scene.ts';

/** How often a held pointer sends a new destination. */
const STEER_MS = 200;
/** Holding the pointer on a player this much longer steers too, or nobody could run out of a crowd. */
const SELECT_MS = 250;

/** Draws every frame and handles the pointer, until the returned function is called. */
export function runScene(game: Game, scene: Scene): () => void {
  const { canvas, camera } = scene;
  const stopped = new AbortController();
  const on = (type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, listener: (event: PointerEvent) => void): void =>
    canvas.addEventListener(type, listener, { signal: stopped.signal });
  let held: PointerEvent | undefined;
  let steeredAtMs = 0;

  const steer = (pointer: PointerEvent): void => {
    game.deselectPlayer();
    held = pointer;
    steeredAtMs = performance.now();
    runTo(game, camera.spotUnder(pointer));
  };
  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const picked = scene.pick(camera.spotUnder(event));
    const portal = portalAt(game, camera.spotUnder(event));
    if (!picked && portal) usePortal(game, portal);
    else if (!picked) steer(event);
    else if (!('seen' in picked)) fetchGroundItem(game, picked);
    else if (picked.seen.kind !== 'player') engage(game, picked.seen);
    else {
      game.select(picked.seen.cid);
      held = event;
      steeredAtMs = performance.now() + SELECT_MS;
    }
  });
  on('pointermove', (event) => {
    const spot = camera.spotUnder(event);
    if (held) held = event;
    else canvas.style.cursor = scene.pick(spot) || portalAt(game, spot) ? 'pointer' : '';
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    on(type, () => {
      held = undefined;
    });
  }

  const frame = (): void => {
    if (stopped.signal.aborted || game.connection.state === 'ended') return;
    requestAnimationFrame(frame);
    if (held && performance.now() - steeredAtMs > STEER_MS) steer(held);
    game.runner.update();
    scene.draw();
  };
  frame();

  const hear = (packet: Packet): void => scene.effects.hear(packet);
  game.connection.listeners.add(hear);
  return () => {
    stopped.abort();
    game.connection.listeners.delete(hear);
  };
}
