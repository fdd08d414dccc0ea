import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { HeardLine } from '../../../../client/seen.ts';
import { ChatChannel } from '../../../../protocol/aupacket/layouts/chat.ts';
import type { Game } from '../game/game.ts';

/** R-CHAT-2 */
const LONGEST_LINE = 255;
const TONES = new Map<number, string>(Object.entries(ChatChannel).map(([name, channel]) => [channel, name]));

function speakerOf({ channel, from, to }: HeardLine): string {
  if (!from) return '';
  if (channel === ChatChannel.whisper) return `${from} to ${to}: `;
  if (channel === ChatChannel.party) return `[Party] ${from}: `;
  if (channel === ChatChannel.guild) return `[Guild] ${from}: `;
  return channel === ChatChannel.shout ? `${from} shouts: ` : `${from}: `;
}

function send(game: Game, line: string): void {
  const [, name, text] = /^\/w\s+(\w{1,24})\s+(.+)/.exec(line) ?? [];
  if (name) game.client.talk.whisper(name, text);
  else if (/^\/w(\s|$)/.test(line)) game.tell('To whisper, type /w name message');
  else if (line) game.client.talk.say(line);
}

export function Chat({ game }: { game: Game }): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const { chat } = game.model;

  useLayoutEffect(() => {
    // Someone who is reading older lines is left alone.
    if (!log.current?.matches(':hover')) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [chat.at(-1)]);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.key === 'Escape') field.current?.blur();
      if (event.key !== 'Enter' || event.target !== document.body) return;
      event.preventDefault();
      field.current?.focus();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);

  useLayoutEffect(() => {
    game.compose = (start) => {
      if (field.current) field.current.value = start;
      field.current?.focus();
    };
  }, [game]);

  const submit = (event: Event): void => {
    event.preventDefault();
    if (!field.current) return;
    send(game, field.current.value.trim());
    field.current.value = '';
    field.current.blur();
  };
  return (
    <form class="chat" onSubmit={submit}>
      <div role="log" aria-label="Chat" ref={log}>
        {chat.map((line) => (
          <p key={line} class={TONES.get(line.channel)} style={{ color: line.colour && `#${line.colour}` }}>
            <b>{speakerOf(line)}</b>
            {line.text}
          </p>
        ))}
      </div>
      <input
        ref={field}
        aria-label="Chat message"
        placeholder="Say something, or /help"
        maxLength={LONGEST_LINE}
        autocomplete="off"
        enterkeyhint="send"
      />
    </form>
  );
}
