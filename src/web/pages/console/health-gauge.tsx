import type { VNode } from 'preact';

/** Health as a bar, with its figures. */
export function HealthGauge({ hp, maxHp }: { hp: number; maxHp: number }): VNode {
  return (
    <span class="gauge">
      <progress aria-label="Health" value={hp} max={maxHp} />
      <span>{hp > 0 ? `${hp} / ${maxHp}` : 'dead'}</span>
    </span>
  );
}
