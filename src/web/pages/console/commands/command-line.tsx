import type { TargetedKeyboardEvent, TargetedSubmitEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { trimSpaces } from '../../../../base/text.ts';
import {
  GM_COMMAND_NAMES,
  GM_COMMANDS,
  type GmCommandName,
  splitCommand,
  usageLineOf,
} from '../../../../contracts/gm-commands.ts';
import { Button } from '../../shared/buttons.tsx';
import { formatClock } from '../format.ts';
import type { Commands } from './use-commands.ts';

const withSlash = (text: string): string => (text.startsWith('/') ? text : `/${text}`);

/** The commands that `text` may become, or the one whose arguments are being typed. */
function candidatesFor(text: string): GmCommandName[] {
  const typed = splitCommand(withSlash(text)).name.toLowerCase();
  return GM_COMMAND_NAMES.filter((name) =>
    text.includes(' ') ? name.toLowerCase() === typed : name.toLowerCase().startsWith(typed),
  ).sort((a, b) => a.localeCompare(b));
}

export function CommandLine({ log, run }: Pick<Commands, 'log' | 'run'>): VNode {
  const [text, setText] = useState('');
  const [stepsBack, setStepsBack] = useState(0);
  const logRef = useRef<HTMLDivElement>(null);
  const inputRef = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    logRef.current?.scrollTo(0, logRef.current.scrollHeight);
  }, [log]);
  const candidates = candidatesFor(text.trimStart());

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (text.trim()) void run(withSlash(trimSpaces(text)));
    setText('');
    setStepsBack(0);
  }

  function complete(name: GmCommandName): void {
    if (!text.trimStart().includes(' ')) setText(`/${name} `);
    inputRef.current?.focus();
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    // An input method uses these keys to choose among its candidates.
    if (event.isComposing) return;
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      const steps = Math.min(log.length, Math.max(0, stepsBack + (event.key === 'ArrowUp' ? 1 : -1)));
      if (steps !== stepsBack) setText(log[log.length - steps]?.line ?? '');
      setStepsBack(steps);
      event.preventDefault();
    } else if (event.key === 'Tab' && !event.shiftKey && /^\S+$/.test(text) && candidates.length > 0) {
      complete(candidates[0]);
      event.preventDefault();
    }
  }

  return (
    <section class="command-line panel">
      <h2>Command line</h2>
      <div ref={logRef} class="log" role="log" aria-label="Command log">
        {log.length === 0 && <p class="faint">Replies appear here. Tab completes a command, and ↑ recalls the last.</p>}
        {log.map(({ serial, at, line, reply }) => (
          <div key={serial}>
            <p class="sent">
              <time>{formatClock(at)}</time> {line}
            </p>
            <p class={reply?.ok === false ? 'bad' : undefined}>{reply?.text ?? '…'}</p>
          </div>
        ))}
      </div>
      <form class="field" onSubmit={submit}>
        <input
          ref={inputRef}
          aria-label="GM command"
          placeholder="/who"
          value={text}
          maxLength={999}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="submit" class="primary">
          Run
        </button>
      </form>
      <ul class="candidates" aria-label="Matching commands">
        {candidates.map((name) => (
          <li key={name}>
            <Button label={usageLineOf(name)} class="link" onClick={() => complete(name)} />
            <span class="faint">{GM_COMMANDS[name].help}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
