import { defineComponent, object } from '../src/ecs/component.ts';

/** What scripts have saved on a player, whether they are loaded or not. */
export const ScriptData = defineComponent({
  /** By component name, as JSON. It is replaced, never changed. Hidden, as scripts may store the wall time. */
  saved: object<Readonly<Record<string, string>> | undefined>({
    saved: 'scripts',
    toSaved: (saved) => saved,
    hidden: true,
  }),
});
