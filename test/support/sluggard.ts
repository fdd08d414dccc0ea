export const SLUGGARD_MS = 60;

/** A behaviour that holds up one tick a second, while a player is near the grubs by the village. */
export const SLUGGARD = `import { defineBehaviour } from 'aushard';
let runs = 0;
function dawdle() {
  for (const end = performance.now() + ${SLUGGARD_MS}; performance.now() < end; );
}
export default defineBehaviour({
  name: 'sluggard', monsters: [450],
  run() { if (++runs % 20 === 0) dawdle(); },
});`;
