import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../shared/buttons.tsx';
import { ConfirmDialog } from '../../shared/confirm-dialog.tsx';
import { runWithArrows } from '../game/arrow-keys.ts';
import type { Game } from '../game/game.ts';
import { runTo } from '../game/orders.ts';
import { releaseFocus } from '../keyboard.ts';
import { LostConnection, Modal } from '../modal.tsx';
import { MINIMAP_PIXELS, spotOnMinimap } from '../scene/minimap.ts';
import { runScene } from '../scene/run.ts';
import { Scene } from '../scene/scene.ts';
import { ActionBar } from './action-bar.tsx';
import { BagPanel } from './bag-panel.tsx';
import { Chat } from './chat.tsx';
import { DialogPanel, GreetingPanel } from './dialog-panel.tsx';
import { Experience, PlayerFrame, TargetFrame } from './frames.tsx';
import { MenuPanel } from './menu-panel.tsx';
import { JournalPanel } from './quests/journal-panel.tsx';
import { Tracker } from './quests/tracker.tsx';
import { ShopPanel } from './shop-panel.tsx';
import { CastBar } from './skills/cast-bar.tsx';
import { SkillBar } from './skills/skill-bar.tsx';
import { SkillsPanel } from './skills/skills-panel.tsx';
import { TrainerPanel } from './skills/trainer-panel.tsx';
import { FoundingPanel } from './social/founding-panel.tsx';
import { PartyFrames } from './social/party-frames.tsx';
import { PeoplePanel } from './social/people-panel.tsx';
import { Questions } from './social/questions.tsx';
import { TradeWindow } from './social/trade-window.tsx';
import { VillagePointer } from './village-pointer.tsx';
import './hud.css';
import './panels.css';
import './social/social.css';
import './skills/skills.css';
import './quests/quests.css';
import './small-screens.css';

const FIRST_HINT = 'Click the ground to run. Click a monster, or press Attack, to fight.';
const QUEST_HINT = 'The villager under the gold ! has a quest for you.';

export function GameScreen({ game, onLeave }: { game: Game; onLeave: (returnKey?: number) => void }): JSX.Element {
  const world = useRef<HTMLCanvasElement>(null);
  const minimap = useRef<HTMLCanvasElement>(null);
  const [, setRevision] = useState(0);
  useLayoutEffect(() => {
    game.onChange = () => setRevision((revision) => revision + 1);
    return runScene(game, new Scene(game, world.current as HTMLCanvasElement, minimap.current as HTMLCanvasElement));
  }, [game]);
  useLayoutEffect(() => runWithArrows(game), [game]);

  const { panel, confirmation, connection, model } = game;
  const isIdle = !panel && !game.targetCid && !model.self.dead && model.trade.stage === 'none';
  const isNewcomer = isIdle && !game.hasFought && model.self.level === 1;
  const hasOffer = isNewcomer && model.journal.quests.size === 0 && [...model.journal.marks.values()].includes('open');
  const hint = game.hint?.text ?? (hasOffer ? `${FIRST_HINT} ${QUEST_HINT}` : isNewcomer ? FIRST_HINT : '');
  return (
    <>
      <main class="game" inert={!game.isOnline} onMouseUp={releaseFocus}>
        <canvas class="field" ref={world} role="img" aria-label="The world" />
        <PlayerFrame game={game} />
        <PartyFrames game={game} />
        <TargetFrame game={game} />
        <canvas
          class="minimap"
          ref={minimap}
          width={MINIMAP_PIXELS}
          height={MINIMAP_PIXELS}
          role="img"
          aria-label="Minimap"
          onClick={(event) => runTo(game, spotOnMinimap(game, event, event.currentTarget.clientWidth))}
        />
        <VillagePointer game={game} />
        <Tracker game={game} />
        <div class="notices">
          <Questions game={game} />
          <p role="status">{hint}</p>
          {game.isInDanger && !model.self.dead && <p role="alert">Get out of the red area!</p>}
          <div aria-live="polite">
            {game.placeName && (
              <h2 key={`${game.placeName} ${model.map.instanceName}`} class="place">
                {game.placeName}
              </h2>
            )}
          </div>
        </div>
        <Chat game={game} />
        <CastBar game={game} cid={model.cid} />
        <SkillBar game={game} />
        <ActionBar game={game} />
        <Experience game={game} />
        {model.trade.stage === 'open' && <TradeWindow game={game} />}
        {panel?.kind === 'people' && <PeoplePanel game={game} tab={panel.tab} />}
        {panel?.kind === 'founding' && <FoundingPanel game={game} />}
        {panel?.kind === 'bag' && <BagPanel game={game} />}
        {panel?.kind === 'menu' && <MenuPanel game={game} onLeave={onLeave} />}
        {panel?.kind === 'greeting' && <GreetingPanel game={game} npc={panel.npc} />}
        {panel?.kind === 'dialog' && <DialogPanel key={panel.dialog.serial} game={game} dialog={panel.dialog} />}
        {panel?.kind === 'journal' && <JournalPanel key={panel.tid} game={game} tab={panel.tab} tid={panel.tid} />}
        {panel?.kind === 'shop' && <ShopPanel game={game} npc={panel.npc} />}
        {panel?.kind === 'trainer' && <TrainerPanel game={game} npc={panel.npc} />}
        {panel?.kind === 'skills' && <SkillsPanel game={game} />}
        {model.self.dead && game.isOnline && (
          <Modal title="You have fallen" tone="death">
            <p>You will wake in your village with all that you own.</p>
            <Button label="Resurrect" class="primary" onClick={() => game.client.resurrect()} />
          </Modal>
        )}
      </main>
      {confirmation && (
        <ConfirmDialog
          role="alertdialog"
          tone="destructive"
          {...confirmation}
          onClose={() => game.confirm(undefined)}
        />
      )}
      {connection.state === 'resuming' && (
        <Modal title="Reconnecting…" tone="waiting">
          <p>The connection was lost. Your character waits in the world for {game.tables.reconnectSeconds} seconds.</p>
          <Button label="Stop trying" onClick={() => connection.close()} />
        </Modal>
      )}
      {connection.state === 'ended' && (
        <LostConnection onRetry={onLeave}>
          You are no longer connected to the server.
          {connection.farewell && <q>{connection.farewell}</q>}
        </LostConnection>
      )}
    </>
  );
}
