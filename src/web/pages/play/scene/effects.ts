// Short-lived effects that packets trigger: damage numbers, missiles and bursts.
import { CharacterOp, HitResult } from '../../../../protocols/aupacket/codec/layouts/character.ts';
import { ChatChannel, ChatOp, splitColour } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import { ItemOp } from '../../../../protocols/aupacket/codec/layouts/item.ts';
import { SkillAction, SkillOp } from '../../../../protocols/aupacket/codec/layouts/skill.ts';
import type { FieldsOf, Packet } from '../../../../protocols/aupacket/codec/packets.ts';
import type { Game } from '../game/game.ts';
import { displayText } from '../game/player-text.ts';
import type { Actor, ActorRegistry } from './actors.ts';
import type { Camera } from './camera.ts';
import { traceRing } from './marks.ts';
import { type RenderContext, stand } from './render-context.ts';

/** Beyond this many, only the player's own effects are added, up to twice as many. */
const MAX_EFFECTS = 80;
const MAX_MELEE_RANGE = 550;
const MAX_SPEECH_LENGTH = 48;
const SPEECH_MS = 5_000;
const NO_DAMAGE_LABELS: Record<number, string> = {
  [HitResult.evaded]: 'Evaded',
  [HitResult.dodged]: 'Dodged',
  [HitResult.blocked]: 'Blocked',
};
const FAILED_SKILL_LABELS: Record<number, string | undefined> = {
  [SkillAction.blocked]: 'Blocked',
  [SkillAction.outranked]: 'No effect',
};

/** A packet has one negative field for each type of damage. */
function damageIn(factors: FieldsOf<'action'>['factors']): number {
  const fields = Object.entries(factors?.result?.points ?? {});
  return fields.reduce((sum, [name, amount]) => (name.startsWith('damage') ? sum - amount : sum), 0);
}

interface Effect {
  readonly lastsMs: number;
  /** `age` runs from 0 to 1. */
  readonly draw: (render: RenderContext, age: number) => void;
}

function risingText({ x, z, height }: Actor, text: string, colour: string, fontSize: number): Effect {
  const drift = (Math.random() - 0.5) * 240;
  return {
    lastsMs: 1_100,
    draw({ pen, camera, sprites }, age) {
      const sprite = sprites.text(text, colour, fontSize * camera.density);
      stand(pen, sprite, camera.left(x + drift * age), camera.top(z - height * 0.4 - 300 * Math.sqrt(age)));
    },
  };
}

function missile(from: Actor, to: Actor): Effect {
  return {
    lastsMs: 200,
    draw({ pen, camera }, age) {
      pen.beginPath();
      for (const along of [age * 0.8, age * 0.8 + 0.2]) {
        pen.lineTo(camera.left(from.x + (to.x - from.x) * along), camera.top(from.z + (to.z - from.z) * along - 100));
      }
      pen.strokeStyle = from.seen.kind === 'player' ? '#dff3ff' : '#ffab5e';
      pen.lineWidth = 3 * camera.density;
      pen.stroke();
    },
  };
}

function burst(around: Actor, colour: string): Effect {
  return {
    lastsMs: 700,
    draw(render, age) {
      traceRing(render, around, around.size * (0.3 + age), 0.5);
      render.pen.strokeStyle = colour;
      render.pen.lineWidth = 4 * render.camera.density;
      render.pen.stroke();
    },
  };
}

export class Effects {
  private readonly game: Game;
  private readonly registry: ActorRegistry;
  private readonly camera: Camera;
  private running: (Effect & { readonly startedAtMs: number })[] = [];

  constructor(game: Game, registry: ActorRegistry, camera: Camera) {
    this.game = game;
    this.registry = registry;
    this.camera = camera;
  }

  hear({ name, fields }: Packet): void {
    if (name === 'action') this.showHit(fields);
    else if (name === 'skill' && fields.op === SkillOp.result) this.showSkillHit(fields);
    else if (name === 'character' && fields.op === CharacterOp.update) this.showDamageOverTime(fields);
    else if (name === 'chat') this.showSpeech(fields);
    else if (name === 'character' && fields.op === CharacterOp.levelUp)
      this.celebrate(fields.cid, 'Level up!', '#ffd978');
    else if (name === 'item' && fields.op === ItemOp.used) {
      const { restoresHp, name: potion } = this.game.itemInfo(fields.tid ?? 0);
      this.celebrate(fields.ownerCid, potion, restoresHp ? '#8df09c' : '#8cc4ff');
    }
  }

  draw(render: RenderContext): void {
    this.running = this.running.filter(({ startedAtMs, lastsMs }) => render.nowMs < startedAtMs + lastsMs);
    for (const { startedAtMs, lastsMs, draw } of this.running) {
      const age = (render.nowMs - startedAtMs) / lastsMs;
      render.pen.globalAlpha = Math.min(1, 3 * (1 - age));
      draw(render, age);
    }
    render.pen.globalAlpha = 1;
  }

  private start(effect: Effect, isOwn: boolean): void {
    if (this.running.length >= MAX_EFFECTS * (isOwn ? 2 : 1)) return;
    this.running.push({ ...effect, startedAtMs: this.game.model.clock() });
  }

  private inSight(cid: number | undefined): Actor | undefined {
    const actor = this.registry.find(cid);
    return actor && this.camera.sees(actor, actor.size) ? actor : undefined;
  }

  private showHit({ attackerCid, targetCid, result = 0, factors }: FieldsOf<'action'>): void {
    const target = this.inSight(targetCid);
    if (!target) return;
    const isOwn = [attackerCid, targetCid].includes(this.game.model.cid);
    const damage = damageIn(factors);
    this.showSwing(attackerCid, target, isOwn);
    if (damage) this.showDamage(target, result === HitResult.critical ? `${damage}!` : `${damage}`, isOwn, '#ffe45e');
    else this.showLabel(target, NO_DAMAGE_LABELS[result] ?? 'Miss', isOwn);
  }

  private showSkillHit({ owner, action = {} }: FieldsOf<'skill'>): void {
    const target = this.inSight(action.target?.id);
    if (!target) return;
    const isOwn = [owner?.id, target.seen.cid].includes(this.game.model.cid);
    const [damage, failure] = [damageIn(action.factors), FAILED_SKILL_LABELS[action.kind ?? 0]];
    if (failure) return this.showLabel(target, failure, isOwn);
    this.showSwing(owner?.id, target, isOwn);
    this.start(burst(target, '#ffab5e'), isOwn);
    if (damage) this.showDamage(target, `${damage}`, isOwn, '#ffab5e');
  }

  /** The packet does not name the cause, so damage to the player's target counts as the player's own. */
  private showDamageOverTime({ cid, factors }: FieldsOf<'character'>): void {
    const damage = damageIn(factors);
    const target = damage > 0 && this.inSight(cid);
    if (target)
      this.showDamage(target, `${damage}`, cid === this.game.model.cid || cid === this.game.targetCid, '#dcb0ff');
  }

  private showSwing(attackerCid: number | undefined, target: Actor, isOwn: boolean): void {
    const attacker = this.registry.find(attackerCid);
    if (!attacker) return;
    attacker.swungAtMs = this.game.model.clock();
    attacker.facing = target.x > attacker.x ? 'right' : 'left';
    const isFar = Math.hypot(target.x - attacker.x, target.z - attacker.z) > MAX_MELEE_RANGE;
    if (isFar) this.start(missile(attacker, target), isOwn);
  }

  private showLabel(target: Actor, label: string, isOwn: boolean): void {
    this.start(risingText(target, label, '#d5dce4', 14), isOwn);
  }

  /** `dealtColour` is for damage that the player deals. */
  private showDamage(target: Actor, text: string, isOwn: boolean, dealtColour: string): void {
    const { model } = this.game;
    target.struckAtMs = model.clock();
    const ownColour = target.seen.cid === model.cid ? '#ff7565' : dealtColour;
    this.start(risingText(target, text, isOwn ? ownColour : '#eee', isOwn ? 22 : 14), isOwn);
  }

  private showSpeech({ op, channel, senderCid, message = '' }: FieldsOf<'chat'>): void {
    const speaker = this.registry.find(senderCid);
    if (!speaker || op !== ChatOp.line || (channel !== ChatChannel.say && channel !== ChatChannel.shout)) return;
    const letters = Array.from(displayText(splitColour(message).text));
    const shortened = letters.slice(0, MAX_SPEECH_LENGTH).join('') + (letters.length > MAX_SPEECH_LENGTH ? '…' : '');
    speaker.speech = { text: shortened, untilMs: this.game.model.clock() + SPEECH_MS };
  }

  private celebrate(cid: number | undefined, text: string, colour: string): void {
    const actor = this.registry.find(cid);
    if (!actor) return;
    for (const effect of [burst(actor, colour), risingText(actor, text, colour, 16)]) {
      this.start(effect, cid === this.game.model.cid);
    }
  }
}
