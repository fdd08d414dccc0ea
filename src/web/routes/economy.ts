import { Hono } from 'hono';
import { ECONOMY_VIEWS } from '../../contracts/economy.ts';
import { GM_COMMANDS, usageLineOf } from '../../contracts/gm-commands.ts';
import { type ParameterList, readArguments } from '../../contracts/gm-parameters.ts';
import type { Site, SiteEnv } from '../site.ts';

/** Each view takes the arguments of the GM command of its name. */
export function economyRoutes({ realm }: Site): Hono<SiteEnv> {
  return new Hono<SiteEnv>().get('/:view', async (context) => {
    const view = ECONOMY_VIEWS.find((known) => known === context.req.param('view'));
    if (!view) return context.json({ error: `ask for one of ${ECONOMY_VIEWS.join(', ')}` }, 404);
    const values = readArguments<ParameterList>(GM_COMMANDS[view].parameters, context.req.query('days') ?? '');
    if (!values) return context.json({ error: `days must be as in ${usageLineOf(view)}` }, 400);
    return context.json(await realm.economy({ view, days: Number(values.days ?? 1) }));
  });
}
