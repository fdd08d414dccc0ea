import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { HeardLine } from '../../../../client/seen.ts';
import { ChatChannel } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import { Button } from '../../shared/buttons.tsx';
import { displayText } from '../game/player-text.ts';

/** This near to its end, the log counts as scrolled to it. */
const END_MARGIN_PIXELS = 8;
const TONES = new Map<number, string>(Object.entries(ChatChannel).map(([name, channel]) => [channel, name]));

function speakerOf({ channel, from, to }: HeardLine): string {
  if (channel === ChatChannel.whisper) return `${from} to ${to}: `;
  if (channel === ChatChannel.party) return `[Party] ${from}: `;
  if (channel === ChatChannel.guild) return `[Guild] ${from}: `;
  return channel === ChatChannel.shout ? `${from} shouts: ` : `${from}: `;
}

/** The colour is the channel's and never the sender's, so that no line can pass for another kind. */
function Line({ line }: { line: HeardLine }): JSX.Element {
  const tone = TONES.get(line.channel);
  if (!line.from) return <p class={`system ${tone}`}>{line.text}</p>;
  return (
    <p class={`spoken ${tone}`}>
      <b>{speakerOf(line)}</b>
      <bdi>{displayText(line.text)}</bdi>
    </p>
  );
}

/** Shows the latest line, unless the player has scrolled back. A change of `sentCount` returns to the latest. */
export function ChatLog({ lines, sentCount }: { lines: readonly HeardLine[]; sentCount: number }): JSX.Element {
  const logRef = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const [hasUnread, setUnread] = useState(false);
  const follow = (): void => {
    isFollowing.current = true;
    setUnread(false);
    logRef.current?.scrollTo(0, logRef.current.scrollHeight);
  };

  useLayoutEffect(() => (isFollowing.current ? follow() : setUnread(true)), [lines.at(-1)]);
  useLayoutEffect(follow, [sentCount]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => isFollowing.current && follow());
    observer.observe(logRef.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const onScroll = ({ currentTarget: log }: { currentTarget: HTMLElement }): void => {
    isFollowing.current = log.scrollHeight - log.scrollTop - log.clientHeight < END_MARGIN_PIXELS;
    if (isFollowing.current) setUnread(false);
  };
  return (
    <>
      <div role="log" aria-label="Chat" ref={logRef} onScroll={onScroll}>
        {lines.map((line) => (
          <Line key={line} line={line} />
        ))}
      </div>
      {hasUnread && <Button label="New messages" class="unread" onClick={follow} />}
    </>
  );
}
