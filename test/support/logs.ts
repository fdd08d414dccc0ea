/** A live shard's log. Any tick may be slow on a busy machine, so those warnings are kept apart from the others. */
export function keptLogs() {
  const [logs, slowTickLogs]: any[][] = [[], []];
  function keep(text: string) {
    const line = JSON.parse(text);
    (line.msg === 'slow tick' ? slowTickLogs : logs).push(line);
  }
  return { logs, slowTickLogs, keep };
}
