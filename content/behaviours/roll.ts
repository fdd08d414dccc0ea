import { arg, defineCommand } from 'aushard';

export default defineCommand({
  name: 'roll',
  help: 'Rolls a die, for your party and those near you to see',
  args: { sides: arg.optional(arg.whole(2, 1_000_000), 100) },
  run({ player, args, look, act, random }) {
    const line = `${look.name(player)} rolls ${random.whole(1, args.sides)} out of ${args.sides}.`;
    const audience = new Set([...look.party(player), ...look.players(player, 1_000).slice(0, 50)]);
    for (const listener of audience) act.tell(listener, line);
  },
});
