import { Camera, findFocus } from '../../src/protocols/spectator/adapter/camera.ts';

/** Puts a camera in an arena. The function that it gives ends the clip, and returns it. */
export function film(arena, subject, { radius = 8_000, maxUnits = 500 } = {}) {
  const job = { id: '', subject, radius, maxUnits, startMs: 0, endMs: Number.POSITIVE_INFINITY };
  const camera = new Camera(arena.world, job, findFocus(arena.world, subject));
  const step = arena.step.bind(arena);
  arena.step = (ticks = 1) => {
    for (let done = 0; done < ticks; done++) {
      step();
      camera.afterTick();
    }
  };
  return () => {
    const { segments, isCrowded } = camera.takeOutput('stopped');
    return { header: { subject, radius, isCrowded }, segments, durationMs: segments.at(-1).endMs };
  };
}
