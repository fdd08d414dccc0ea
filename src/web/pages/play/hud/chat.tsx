import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_LINE_LENGTH } from '../../../../contracts/social.ts';
import type { Game } from '../game/game.ts';
import { ChatLog } from './chat-log.tsx';

export function Chat({ game }: { game: Game }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [sentCount, setSentCount] = useState(0);

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || (event.target as Element).matches('input, button, summary, a')) return;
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
    const line = field.current.value.trim();
    if (line) game.client.talk.say(line);
    field.current.value = '';
    field.current.blur();
    setSentCount(sentCount + 1);
  };
  const leaveOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    // Otherwise Escape would also close a panel, or cancel a trade.
    event.stopPropagation();
    field.current?.blur();
  };
  return (
    <form class="chat" onSubmit={submit}>
      <ChatLog lines={game.model.chat} sentCount={sentCount} />
      <input
        ref={field}
        aria-label="Chat message"
        placeholder="Say something, or /help"
        maxLength={MAX_LINE_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
        onKeyDown={leaveOnEscape}
      />
    </form>
  );
}
