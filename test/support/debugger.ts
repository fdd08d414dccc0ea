// A debugger's client. As DevTools and VS Code do, it knows an author's file only through the source maps that it is sent.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, realpathSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import { environment, eventually, MAIN } from './command-line.ts';

const running = new Set<ReturnType<typeof spawn>>();

/** For a test file's `after` hook. */
export function killRuns() {
  for (const child of running) child.kill();
}

/** Starts a command whose output is text, and goes on. */
export function run(args: string[], cwd: string, nodeArgs: string[] = []) {
  const child = spawn(process.execPath, [...nodeArgs, MAIN, ...args], { cwd, env: environment });
  running.add(child);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (output[name] += chunk));
  const exited = once(child, 'close').then(([status]) => (running.delete(child), status));
  return { output, exited, stop: () => (child.kill('SIGINT'), exited) };
}

/**
 * Attaches to the address on a command's stderr, and breaks on the line of `file` that ends with `// break`.
 * `holdsScripts` keeps a new script from running until its breakpoint is set, as VS Code does.
 */
export async function attach(stderr: () => string, file: string, { holdsScripts = false } = {}) {
  const [address] = await eventually(() => /ws:\/\/127\.0\.0\.1:\d+\/[\w-]{36}/.exec(stderr()));
  const socket = new WebSocket(address);
  await once(socket, 'open');
  const fileUrl = pathToFileURL(realpathSync(file)).href;
  const answers = new Map<number, (result) => void>();
  const scripts = new Map<string, { url: string; map: SourceMap }>();
  const pauses: any[] = [];
  const binding: Promise<unknown>[] = [];
  const send = (method: string, params = {}) =>
    new Promise<any>((resolve) => {
      answers.set(answers.size + 1, resolve);
      socket.send(JSON.stringify({ id: answers.size, method, params }));
    });

  async function bind({ scriptId, url, sourceMapURL, endLine }) {
    const mapUrl = new URL(sourceMapURL, url);
    const isInline = mapUrl.protocol === 'data:';
    const payload = JSON.parse(
      isInline ? Buffer.from(mapUrl.href.split(',')[1], 'base64').toString() : readFileSync(mapUrl, 'utf8'),
    );
    const sources = payload.sources.map((source) => new URL(source, url).href);
    if (!sources.includes(fileUrl)) return;
    // DevTools takes a source for another file if its bundle has another path.
    if ([...scripts.values()].some((known) => new URL(known.url).pathname !== new URL(url).pathname)) return;
    const map = new SourceMap({ ...payload, sources });
    scripts.set(scriptId, { url, map });
    const lines = payload.sourcesContent[sources.indexOf(fileUrl)].split(/\r?\n/);
    const isMarked = ({ originalSource, originalLine }: any) =>
      originalSource === fileUrl && lines[originalLine].endsWith('// break');
    const lineNumber = Array.from({ length: endLine }).findIndex((_, line) => isMarked(map.findEntry(line, 1_000)));
    if (lineNumber >= 0) await send('Debugger.setBreakpointByUrl', { url, lineNumber });
  }

  socket.on('message', (message: Buffer) => {
    const { id, result, method, params } = JSON.parse(message.toString());
    answers.get(id)?.(result);
    if (params?.reason === 'instrumentation') void Promise.all(binding).then(() => send('Debugger.resume'));
    else if (method === 'Debugger.paused') pauses.push(params);
    if (method === 'NodeRuntime.waitingForDisconnect') socket.close();
    if (method === 'Debugger.scriptParsed' && params.sourceMapURL && /^file:(?!.*node_modules)/.test(params.url))
      binding.push(bind(params));
  });
  await send('NodeRuntime.notifyWhenWaitingForDisconnect', { enabled: true });
  await send('Debugger.enable');
  if (holdsScripts)
    await send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptWithSourceMapExecution' });
  await send('Runtime.runIfWaitingForDebugger');

  return {
    send,
    /** Waits for the next pause. `line` counts from 1, and is undefined outside the file. */
    async paused() {
      const { callFrames } = await eventually(() => pauses.shift(), 'a pause');
      await Promise.all(binding);
      const [{ location, callFrameId }] = callFrames;
      const entry: any = scripts.get(location.scriptId)?.map.findEntry(location.lineNumber, location.columnNumber);
      return {
        line: entry?.originalSource === fileUrl ? entry.originalLine + 1 : undefined,
        valueOf: async (expression: string) =>
          (await send('Debugger.evaluateOnCallFrame', { callFrameId, expression })).result.value,
        resume: () => send('Debugger.resume'),
      };
    },
  };
}
