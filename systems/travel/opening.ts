// R-TRAVEL-1 and R-TRAVEL-7: opening a portal, after running to it if need be.

import type { Choice } from '../../components/conversation.ts';
import { headingTo, stepFrom } from '../../src/base/shape.ts';
import { distanceTo, isAlive, isMoving, positionOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { fareOf, type Portal } from '../../src/tables/portal.ts';
import { tell } from '../chat/speech.ts';
import { stopAttack } from '../combat/attacks.ts';
import { showDialog } from '../dialogs/dialogs.ts';
import { isHeld } from '../movement/motion.ts';
import { travelTo } from '../movement/paths.ts';
import { takeSocialTurn } from '../social/social-state.ts';
import { destinationsOf, isIgnored, isInRange, leaveArena, PORTAL_RANGE, travel } from './portals.ts';
import { IN_COMBAT, isFighting } from './trips.ts';

const STOPS_AT = 0.8 * PORTAL_RANGE;
const PROMPT = 'Where will you go?';

export function requestPortal(world: World, player: number, portalId: number, wantsDialog = false): void {
  const { Traveller } = world.components;
  const portal = world.content.portals.get(portalId);
  if (!portal || isIgnored(world, player)) return;
  const isNear = isInRange(world, player, portal);
  if (!isNear && (isHeld(world, player) || !takeSocialTurn(world, player))) return;
  Traveller.portalId[player] = portalId;
  Traveller.wantsDialog[player] = Number(wantsDialog);
  if (isNear) return open(world, player, portal);

  const stop = stepFrom(portal.position, headingTo(portal.position, positionOf(world, player)), STOPS_AT);
  stopAttack(world, player);
  travelTo(world, player, { y: portal.position.y, ...stop }, true);
  Traveller.approaching.add(player);
}

/** `/portal` */
export function openNearestPortal(world: World, player: number): void {
  const distanceOf = ({ position }: Portal): number => distanceTo(world, player, position.x, position.z);
  const inView = [...world.content.portals.values()].filter(
    (portal) => distanceOf(portal) <= world.settings['world.view_radius'],
  );
  const nearest = inView.sort((a, b) => distanceOf(a) - distanceOf(b)).at(0);
  if (!nearest) tell(world, player, 'No portal is in sight.');
  else if (!isAlive(world, player)) tell(world, player, 'The dead cannot do that.');
  else if (isFighting(world, player)) tell(world, player, IN_COMBAT);
  else requestPortal(world, player, nearest.id, true);
}

function open(world: World, player: number, portal: Portal): void {
  const { approaching, choosing, wantsDialog } = world.components.Traveller;
  approaching.delete(player);
  if (!wantsDialog[player]) return world.events.toSelf(player, { kind: 'portalOpened', portalId: portal.id });

  const choice = (label: string, go: () => string | undefined): Choice => ({
    label,
    pick() {
      // After a reload, so that nobody pays a fare other than the one that it was shown.
      if (world.content.portals.get(portal.id) !== portal) return requestPortal(world, player, portal.id, true);
      const refusal = isFighting(world, player) ? IN_COMBAT : go();
      if (refusal) tell(world, player, refusal);
    },
  });
  const choices = destinationsOf(world, player, portal).map((end) => {
    const fare = fareOf(portal, end);
    return choice(`${end.label} (${fare > 0 ? `${fare} gold` : 'free'})`, () =>
      travel(world, player, portal, end.name),
    );
  });
  if (portal.isArena) choices.push(choice('Go back (free)', () => leaveArena(world, player, portal)));
  const lines = [choices.length > 0 ? PROMPT : 'This portal takes you nowhere.'];
  showDialog(world, player, { npcId: 0, title: portal.label, lines, choices });
  choosing.add(player);
}

/** Opens a portal for those who have run to it, and closes its dialog for those who have left it. */
export const portals: System = {
  name: 'portals',
  run(world) {
    const { Attack, Conversation, Traveller } = world.components;
    const { approaching, choosing, portalId } = Traveller;
    const portalInRange = (player: number): Portal | undefined => {
      const portal = world.content.portals.get(portalId[player]);
      return portal && isInRange(world, player, portal) ? portal : undefined;
    };
    for (let index = approaching.size - 1; index >= 0; index--) {
      const player = approaching.members[index];
      const isBusy = isIgnored(world, player) || Attack.attackers.has(player);
      if (!isBusy && isMoving(world, player)) continue;
      approaching.delete(player);
      const portal = portalInRange(player);
      if (portal && !isBusy) open(world, player, portal);
    }
    for (let index = choosing.size - 1; index >= 0; index--) {
      const player = choosing.members[index];
      const dialog = Conversation.dialog[player];
      const isShown = dialog?.npcId === 0 && dialog.lines[0] === PROMPT;
      if (isShown && portalInRange(player)) continue;
      choosing.delete(player);
      if (isShown) showDialog(world, player, undefined);
    }
    return approaching.size + choosing.size;
  },
};
