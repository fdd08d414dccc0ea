import { defineComponent, i32, object } from '../src/ecs/component.ts';
import type { NpcPlacement } from '../src/tables/content.ts';

/** Never moves or fights. */
export const Npc = defineComponent({
  placement: object<NpcPlacement>({ hidden: true }),
  /** Its shop's entries have the item ids from this one up. */
  firstEntryId: i32(),
});
